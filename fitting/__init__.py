"""Fit the weights under annotator/weights/ on the corpus's `tune` pages: `python -m fitting`."""
