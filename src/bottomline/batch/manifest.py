"""What a run was asked to do and how far it got, kept beside its shards."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bottomline.batch.tasks import SHARD_RECORDS, Outcome, shard_prefix
from bottomline.errors import BottomlineError, UsageError
from bottomline.files import PARTIAL_SUFFIX, replacing
from bottomline.models import store
from bottomline.summarising import Summariser, selection_model

FORMAT_VERSION = 1
NAME = "_manifest.json"  # readers of Parquet folders skip names that start so


def settings_of(summarisers: Sequence[Summariser], format: str) -> dict[str, Any]:
    first = summarisers[0]
    return {
        "questions": [summariser.question for summariser in summarisers],
        "number of sentences": first.n,
        "method": first.method,
        "model": selection_model(first.model).card["sha256"],
        "set of bundled models": store.fingerprint(),
        "format": format,
        "shard size": SHARD_RECORDS,
    }


class Manifest:
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self._path, self._settings = folder / NAME, settings
        self.files: list[dict[str, Any]] = []
        if self._path.exists():
            self._resume()
        elif any(not file.name.startswith(".") for file in folder.iterdir()):
            raise UsageError(f"{folder} holds other files. Give a new or empty folder for the output.")
        self.remove_partial_shards()

    def remove_partial_shards(self) -> None:
        """What killed workers left."""
        for partial in self._path.parent.glob(f".*{PARTIAL_SUFFIX}"):
            partial.unlink(missing_ok=True)

    def _resume(self) -> None:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise BottomlineError(
                    f"{self._path.parent} was written by a newer release. Upgrade bottomline to resume it."
                )
            changed = [name for name, value in self._settings.items() if stored["settings"][name] != value]
            self.files = stored["files"]
        except (ValueError, KeyError, TypeError) as error:
            raise BottomlineError(
                f"{self._path} is damaged, so the run cannot be resumed. Give a new folder."
            ) from error
        if changed:
            raise BottomlineError(
                f"The run in {self._path.parent} was started with other settings ({', '.join(changed)}), and results "
                "would be "
                "mixed. Repeat its first command, or give a new folder."
            )

    def unfinished(self, sources: Sequence[Path]) -> list[int]:
        """Enter the files, and return the numbers of those with work left. One that has changed starts again."""
        numbers, left = {entry["path"]: number for number, entry in enumerate(self.files)}, []
        for source in sources:
            number = numbers.setdefault(str(source), len(self.files))
            fresh = {
                "path": str(source),
                "bytes": source.stat().st_size,
                "modified": source.stat().st_mtime_ns,
                "done": False,
            }
            if number == len(self.files):
                self.files.append(fresh)
            elif any(self.files[number][name] != fresh[name] for name in ("bytes", "modified")):
                for shard in self._shards(number):
                    shard.unlink()
                self.files[number] = fresh
            entry = self.files[number]
            if not entry["done"] or entry["error"] or len(self._shards(number)) < -(-entry["records"] // SHARD_RECORDS):
                left.append(number)
        self._save()
        return left

    def finish(self, outcome: Outcome) -> None:
        self.files[outcome.number] |= {"done": True, **outcome.counts, "error": outcome.error}
        self._save()

    def _shards(self, number: int) -> list[Path]:
        return list(self._path.parent.glob(f"{shard_prefix(number)}*"))

    def _save(self) -> None:
        with replacing(self._path) as file:
            file.write(
                json.dumps(
                    {"format_version": FORMAT_VERSION, "settings": self._settings, "files": self.files}, indent=1
                ).encode()
            )
