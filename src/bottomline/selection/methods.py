"""Every method, by the name that `--method` takes."""

from bottomline.errors import UsageError
from bottomline.selection import baselines
from bottomline.selection.choice import Method
from bottomline.selection.qspec import systems
from bottomline.selection.triples.method import bottomline

METHODS: dict[str, Method] = {
    "bottomline": bottomline,
    **{name: systems.QSpec(variant, name) for name, variant in systems.SEARCHED.items()},
    "qspec-regression": systems.QSpec(systems.OF_2013, "qspec-regression"),
    "qspec-2012-published": systems.PUBLISHED_2012,
    "naive-bayes": systems.naive_bayes,
    "fastsum": baselines.fastsum,
    "sumbasic": baselines.sumbasic,
    "last-outcomes": baselines.last_outcomes,
    "all-outcomes": baselines.all_outcomes,
    "first-three": baselines.first,
    "last-three": baselines.last,
    "random": baselines.random,
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
