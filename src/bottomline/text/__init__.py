"""Turn text as databases and people supply it into clean text."""
