"""Resumable runs over many files, on one machine or on Ray."""
