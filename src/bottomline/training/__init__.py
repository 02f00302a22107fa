"""Fit the models. Needs the `train` extra; a plain summary never imports this."""
