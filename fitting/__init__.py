"""Fit the weights under annotator/weights/ on the corpus's `tune` pages and on our own: `python -m fitting`."""
