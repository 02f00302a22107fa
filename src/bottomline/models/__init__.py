"""Fitted arrays, their cards, and the arithmetic that applies them."""
