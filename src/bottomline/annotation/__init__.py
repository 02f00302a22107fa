"""Sentences, roles, concepts and question types, computed once for a batch."""
