"""Which way the studies lean on a yes/no question."""

from collections.abc import Sequence

from bottomline.results import Side, Summary, Verdict
from bottomline.synthesis.strength import GOOD, level

SIDES: tuple[Side, ...] = ("yes", "no", "no difference shown")
_CLEAR_LEAD = 0.7


def count_sides(studies: Sequence[Summary]) -> dict[str, int]:
    sides: list[str] = [summary.study.side or "unclear" for summary in studies]
    return {side: sides.count(side) for side in (*SIDES, "unclear")}


def find_verdict(studies: Sequence[Summary], about_treatment: bool) -> Verdict | None:
    """Each level of design doubles a study's weight, and weak studies have no vote beside good ones."""
    voters = [(summary.study.side, level(summary, about_treatment)) for summary in studies if summary.study.side]
    voters = [voter for voter in voters if voter[1] >= GOOD] or [voter for voter in voters if voter[1] > 0]
    if not voters:
        return None
    yes, no, no_difference = (sum(2**own for side, own in voters if side == wanted) for wanted in SIDES)
    share = yes / (yes + no + no_difference)
    if share >= _CLEAR_LEAD:
        return "yes"
    if share > 1 - _CLEAR_LEAD:
        return "mixed"
    return "no" if no > no_difference else "no difference shown"
