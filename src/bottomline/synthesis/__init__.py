"""Across studies: the bottom line, the verdict and the grade."""
