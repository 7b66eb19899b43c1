"""What only researchers run: evaluations, and the text and graph detectors."""
