"""Real abstracts to time, and any number of variations on them."""

import dataclasses
import itertools
import json
import os
import random
import re
import sys
from pathlib import Path

import bottomline

QUESTION = "Which treatment reduces pain in adults?"
COMMAND = [sys.executable, "-m", "bottomline"]


def real_records() -> list[bottomline.Record]:
    if not os.environ.get("BOTTOMLINE_DATA"):
        sys.exit("Set BOTTOMLINE_DATA to the folder of data sets: see docs/models.md.")
    folder = Path(os.environ["BOTTOMLINE_DATA"], "ebmsum", "Abstracts")
    return [record for record in bottomline.read(folder) if record.abstract]


def write_varied(path: Path, count: int) -> Path:
    """Each copy has its own PMID and numbers, and some words that no other has, so caches do not flatter it."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number, record in enumerate(itertools.islice(itertools.cycle(real_records()), count), 1):
            abstract = re.sub(r"\d", lambda _: str(chance.randrange(10)), record.abstract or "")
            abstract = re.sub(
                r"[a-z]{14,}", lambda word: word[0] + chance.choice(["", f"x{chance.randrange(99)}"]), abstract
            )
            fields = dataclasses.asdict(record) | {"id": None, "pmid": number, "doi": None, "abstract": abstract}
            file.write(json.dumps(fields) + "\n")
    return path
