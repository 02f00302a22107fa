"""A model is a folder: `arrays.npz` and the `card.json` that describes it. Never a pickle."""

import functools
import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bottomline.errors import ModelError
from bottomline.files import replacing

Array: TypeAlias = NDArray[Any]
Arrays: TypeAlias = dict[str, Array]

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "bundled"


@dataclass(frozen=True, eq=False)
class Model:
    arrays: Mapping[str, Array]
    card: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Array:
        if name not in self.arrays:
            raise ModelError(f"The model has no '{name}' array. Fit it again with `bottomline train`.")
        return self.arrays[name]


def load(folder: Path, kind: str) -> Model:
    fix = "Give the folder that `bottomline train` wrote, or fit the model again."
    try:
        card = json.loads((folder / "card.json").read_bytes())
        if card["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"The model in {folder} has format version {card['format_version']}, and this release "
                f"reads up to {FORMAT_VERSION}. Upgrade bottomline, or fit the model again."
            )
        if card["kind"] != kind:
            raise ModelError(f"{folder} holds a '{card['kind']}' model where a '{kind}' model is needed. {fix}")
        packed = (folder / "arrays.npz").read_bytes()
        if hashlib.sha256(packed).hexdigest() != card["sha256"]:
            raise ModelError(f"The model in {folder} is damaged: arrays.npz does not match its card. {fix}")
        with np.load(io.BytesIO(packed), allow_pickle=False) as stored:
            arrays = {name: _widened(stored[name]) for name in stored.files}
    except OSError as error:
        raise ModelError(f"No model can be read in {folder}: {error.strerror}. {fix}") from error
    except (ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise ModelError(f"The model in {folder} is damaged ({error!r}). {fix}") from error
    return Model(arrays, card)


def _widened(array: Array) -> Array:
    return array.astype(np.float32) if array.dtype == np.float16 else array


def save(folder: Path, kind: str, model: Model) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, array in sorted(model.arrays.items()):
            member = io.BytesIO()
            np.save(member, array, allow_pickle=False)
            # Unlike numpy's own writer, no time stamp: the same fit gives the same bytes.
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED, 9)
    digest = hashlib.sha256(packed.getvalue()).hexdigest()
    card = {**model.card, "format_version": FORMAT_VERSION, "kind": kind, "sha256": digest}
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / "arrays.npz") as arrays_file, replacing(folder / "card.json") as card_file:
        arrays_file.write(packed.getvalue())
        card_file.write(json.dumps(card, indent=1, ensure_ascii=False).encode() + b"\n")


@functools.cache
def bundled(kind: str) -> Model:
    return load(BUNDLED / kind, kind)


def fingerprint() -> str:
    """Changes whenever any bundled model does."""
    digests = (json.loads(card.read_bytes())["sha256"] for card in sorted(BUNDLED.glob("*/card.json")))
    return hashlib.sha256("".join(digests).encode()).hexdigest()
