"""What the product does, with no terminal and no HTTP. Each use case stands here once."""
