"""Read exports: one file a format, chosen by `formats.detect`."""
