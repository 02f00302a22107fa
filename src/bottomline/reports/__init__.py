"""Write summaries and briefs: one file a format, chosen in `formats`."""
