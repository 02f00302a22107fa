"""Figure 1 of the 2013 paper: the distribution of all possible systems, with ours marked on it."""

from typing import BinaryIO

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from bottomline.evaluation.comparison import CEILING, Comparison

_HIGHLIGHTED = ("bottomline", "qspec", "last-three")


def draw(comparison: Comparison, out: BinaryIO, format: str) -> None:
    systems = [row for row in comparison.systems if row.system != CEILING]
    figure = Figure(figsize=(8, 6.5), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=(2, 3))
    for (name, (scores, chances)), colour in zip(comparison.distributions.items(), ("#0d5560", "#b4530f"), strict=True):
        kept = np.flatnonzero(chances > chances.max() * 1e-4)
        shown = slice(max(kept[0] - 1, 0), kept[-1] + 2)
        above.fill_between(scores[shown], chances[shown] / chances.max(), alpha=0.45, color=colour, label=name)
    for place, row in enumerate(systems):
        mean, low, high = row.rouge_l
        colour = "#1d2226" if row.system in _HIGHLIGHTED else "#8a9095"
        below.plot([low, high], [place, place], color=colour, linewidth=1)
        below.plot(mean, place, "s", color=colour)
        if row.system in _HIGHLIGHTED:
            above.axvline(mean, color=colour, linewidth=0.8)
            above.text(mean, 1.02, row.system, ha="center", fontsize=9, transform=above.get_xaxis_transform())
    above.set(ylabel="Share of possible systems\n(peak = 1)", ylim=(0, 1.05))
    above.legend(frameon=False, loc="upper left")
    below.set_yticks(range(len(systems)), [row.system for row in systems], parse_math=False)
    below.set(xlabel="Mean ROUGE-L F, with 95% interval", ylim=(len(systems), -1))
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(out, format=format, dpi=130, metadata={"Date": None} if format == "svg" else None)
