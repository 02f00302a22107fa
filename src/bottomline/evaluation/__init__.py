"""Measure summaries against experts' own; a plain summary never imports this."""
