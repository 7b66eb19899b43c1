"""What work will cost, whether it may start, and the limits on its calls."""
