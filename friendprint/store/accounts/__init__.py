"""What VK has said of accounts and their friends."""
