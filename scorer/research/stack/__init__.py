"""Detectors made of signals under a last classifier: the text, graph, blended and self-trained ones."""
