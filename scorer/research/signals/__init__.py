"""One kind of evidence a file. A new file with a SIGNAL is at once a `--detector` and one of `--signals`."""
