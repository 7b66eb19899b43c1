"""What only researchers run: evaluations, and the detectors that are made of signals."""
