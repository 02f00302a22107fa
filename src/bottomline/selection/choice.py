"""What every method is given, and what it returns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from bottomline.annotation.asked import Asked
from bottomline.models.store import Array, Model


class Round(NamedTuple):
    """The scores of one round of choosing: a row for each sentence and a column for each feature."""

    features: Sequence[str]
    shares: Array
    candidates: Sequence[int]
    chosen: Sequence[int]


class Choice(NamedTuple):
    """The chosen sentences of one abstract, numbered within it, in any order."""

    sentences: Sequence[int]
    scores: Sequence[float] | None = None
    rounds: Sequence[Round] = ()


class Request(NamedTuple):
    asked: Asked
    n: int
    model: Model
    explain: bool = False


Method: TypeAlias = Callable[[Request], list[Choice]]
