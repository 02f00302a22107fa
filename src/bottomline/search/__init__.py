"""Where studies come from: a local library, PubMed and Europe PMC."""
