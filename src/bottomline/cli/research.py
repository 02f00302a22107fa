import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError, require_extra

Corpus = Annotated[
    Path,
    typer.Argument(
        metavar="CORPUS", help="The EBMSummariser corpus's folder, or JSON Lines of question, abstract and summary."
    ),
]
Split = Annotated[
    Literal["train", "test", "all"], typer.Option(help="Which questions to use, if the corpus has a split.json.")
]
ModelFolder = Annotated[Path, typer.Option("--output", "-o", help="The folder to write it to.")]


def _check_model_folder(folder: Path) -> None:
    if folder.is_file():
        raise UsageError(f"{folder} is a file, and a model is a folder. Give -o another name.")


def train(
    corpus: Corpus,
    output: ModelFolder,
    split: Split = "train",
    objective: Annotated[
        Literal["recall", "rouge"] | None,
        typer.Option(help="What QSpec's weight search maximises. Default: chosen by cross-validation."),
    ] = None,
) -> None:
    """Fit every method on experts' summaries, for use with --model."""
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


def evaluate(
    corpus: Corpus,
    split: Split = "test",
    model: options.Model = None,
    summaries: Annotated[
        list[Path] | None,
        typer.Option(help="Another system's JSON Lines of question, id and summary. May be repeated."),
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the distribution of scores, as .png, .svg or .pdf.")] = None,
    format: Annotated[
        Literal["text", "json"], typer.Option("--format", "-f", help="Markdown tables, or JSON.")
    ] = "text",
    seed: Annotated[int, typer.Option(min=0, help="The bootstrap's seed.")] = 0,
    export: Annotated[
        bool, typer.Option("--export", help="Print the examples as JSON Lines for another system, and stop.")
    ] = False,
) -> None:
    """Run the papers' evaluation: baselines, ROUGE, percentiles, ablations."""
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
    comparison = compare(
        examples, fitted, {str(path): read_summaries(path, examples) for path in summaries or ()}, seed
    )
    if comparison.seen_in_training:
        tell(
            f"Warning: the model was fitted on {comparison.seen_in_training} of these {comparison.questions} questions, so its scores are too high."
        )
    print(tables.as_json(comparison) if format == "json" else tables.as_text(comparison))
    if plot:
        from bottomline.evaluation.plot import draw

        with replacing(plot) as file:
            draw(comparison, file, plot.suffix[1:].lower())


def vocabulary(
    output: ModelFolder,
    mesh: Annotated[list[Path] | None, typer.Option(help="NLM's desc XML, and again for its supp XML.")] = None,
    umls: Annotated[Path | None, typer.Option(help="The folder of your MRCONSO.RRF and MRSTY.RRF.")] = None,
) -> None:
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
        else mesh_types.with_types(terminology, thesauri.read_mesh(mesh or []))
    )
    arrays = compile_vocabulary(concepts, terminology)
    store.save(
        output,
        "vocabulary",
        store.Model(arrays, {"data": "UMLS" if umls else "MeSH", "command": "bottomline vocabulary"}),
    )
    tell(f"Compiled {len(arrays['trusted']):,} terms. To use them, set BOTTOMLINE_VOCABULARY to {output.resolve()}")
