"""A bundled example. The drug, the studies and the journal are all made up."""

from pathlib import Path

QUESTION = "Does fictamab reduce migraine attacks in adults?"
RECORDS = Path(__file__).parent / "made-up.jsonl"
