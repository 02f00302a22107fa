"""Helpers for the tests. Every abstract here is made up."""
