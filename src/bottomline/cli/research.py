import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError, require_extra

if TYPE_CHECKING:
    from bottomline.evaluation.corpus import Split

_corpus = click.argument("corpus", type=options.PATH)
_model_folder = click.option("--output", "-o", required=True, type=options.PATH, help="The folder to write it to.")
_SPLITS, _SPLIT_HELP = options.one_of("train", "test", "all"), "Which questions to use, if the corpus has a split.json."


def _check_model_folder(folder: Path) -> None:
    if folder.is_file():
        raise UsageError(f"{folder} is a file, and a model is a folder. Give -o another name.")


@click.command()
@_corpus
@_model_folder
@click.option("--split", type=_SPLITS, default="train", help=_SPLIT_HELP)
@click.option(
    "--objective",
    type=options.one_of("recall", "rouge"),
    help="What QSpec's weight search maximises. Default: chosen by cross-validation.",
)
def train(corpus: Path, output: Path, split: "Split", objective: str | None) -> None:
    """Fit every method on experts' summaries, for use with --model.

    CORPUS is the EBMSummariser corpus's folder, or JSON Lines of question, abstract and summary.
    """
    require_extra("train", "sklearn")
    from bottomline.evaluation.corpus import read_examples
    from bottomline.models import store
    from bottomline.training.selection import STEPS, fit_selection

    _check_model_folder(output)
    examples, steps = read_examples(corpus, split), iter(range(STEPS))
    with progress() as update:
        model = fit_selection(
            examples,
            store.bundled("selection")["qspec.relations"],
            objective,
            lambda step: update(step, next(steps), STEPS),
        )
    command = f"bottomline train {corpus.name} --split {split} --objective {model.card['settings']['objective']}"
    store.save(output, "selection", store.Model(model.arrays, {"data": corpus.name, **model.card, "command": command}))
    tell(f"Fitted on {len(examples):,} examples. Use it with --model {output}")


@click.command(short_help="Run the papers' evaluation.")
@_corpus
@click.option("--split", type=_SPLITS, default="test", help=_SPLIT_HELP)
@options.model
@click.option(
    "--summaries",
    multiple=True,
    type=options.PATH,
    help="Another system's JSON Lines of question, id and summary. May be repeated.",
)
@click.option("--plot", type=options.PATH, help="Draw the distribution of scores, as .png, .svg or .pdf.")
@click.option("--format", "-f", type=options.one_of("text", "json"), default="text", help="Markdown tables, or JSON.")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", default=0, help="The bootstrap's seed.")
@click.option("--export", is_flag=True, help="Print the examples as JSON Lines for another system, and stop.")
def evaluate(
    corpus: Path,
    split: "Split",
    model: Path | None,
    summaries: tuple[Path, ...],
    plot: Path | None,
    format: str,
    seed: int,
    export: bool,
) -> None:
    """Run the papers' evaluation: baselines, ROUGE, percentiles, ablations.

    CORPUS is the EBMSummariser corpus's folder, or JSON Lines of question, abstract and summary.
    """
    from bottomline.evaluation import tables
    from bottomline.evaluation.comparison import compare, read_summaries
    from bottomline.evaluation.corpus import read_examples
    from bottomline.files import replacing
    from bottomline.summarising import selection_model

    if plot:
        require_extra("train", "matplotlib")
        if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise UsageError("--plot needs a name that ends in .png, .svg or .pdf.")
    fitted, examples = selection_model(model), read_examples(corpus, split)
    if export:
        for question, record, reference in examples:
            print(
                json.dumps(
                    {
                        "question": question,
                        "id": record.id,
                        "title": record.title,
                        "abstract": record.abstract,
                        "summary": reference,
                    }
                )
            )
        return
    comparison = compare(examples, fitted, {str(path): read_summaries(path, examples) for path in summaries}, seed)
    if comparison.seen_in_training:
        tell(
            f"Warning: the model was fitted on {comparison.seen_in_training} of these {comparison.questions} "
            "questions, so its scores are too high."
        )
    print(tables.as_json(comparison) if format == "json" else tables.as_text(comparison))
    if plot:
        from bottomline.evaluation.plot import draw

        with replacing(plot) as file:
            draw(comparison, file, plot.suffix[1:].lower())


@click.command()
@_model_folder
@click.option("--mesh", multiple=True, type=options.PATH, help="NLM's desc XML, and again for its supp XML.")
@click.option("--umls", type=options.PATH, help="The folder of your MRCONSO.RRF and MRSTY.RRF.")
def vocabulary(output: Path, mesh: tuple[Path, ...], umls: Path | None) -> None:
    """Compile a vocabulary from a newer MeSH, or from your own UMLS."""
    from bottomline.models import store
    from bottomline.training import mesh_types, thesauri
    from bottomline.training.vocabulary import compile_vocabulary

    if bool(mesh) == bool(umls):
        raise UsageError("Give either --mesh or --umls.")
    _check_model_folder(output)
    terminology = store.bundled("terminology")
    concepts = (
        mesh_types.with_type_pairs(thesauri.read_umls(umls))
        if umls
        else mesh_types.with_types(terminology, thesauri.read_mesh(mesh))
    )
    arrays = compile_vocabulary(concepts, terminology)
    store.save(
        output,
        "vocabulary",
        store.Model(arrays, {"data": "UMLS" if umls else "MeSH", "command": "bottomline vocabulary"}),
    )
    tell(f"Compiled {len(arrays['trusted']):,} terms. To use them, set BOTTOMLINE_VOCABULARY to {output.resolve()}")
