"""The page for clinicians and the HTTP API."""
