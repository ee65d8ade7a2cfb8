"""The commands that learn from the user's own labels."""

from pathlib import Path

import click

from noteup.analyzers import plural
from noteup.app.output.formats import notice
from noteup.app.output.progress import progress_bar
from noteup.indexer import train_catchphrases, train_categories

from .options import index_argument


@click.group()
def train() -> None:
    """Learn from your own labels."""


@train.command()
@index_argument
@click.argument("labels", type=click.Path(path_type=Path))
def categories(index: Path, labels: Path) -> None:
    """Learn categories from lines of a case's id, a tab and its category; then give every case one.

    Example: noteup train categories my-index labels.tsv
    """
    with progress_bar() as progress:
        classifier = train_categories(index, labels, progress=progress)
    notice(
        f"Learned {len(classifier.categories)} categories from {plural(len(classifier.given_labels), 'case')}, "
        f"using {plural(len(classifier.features), 'term')}; those cases have {classifier.word_count:,} distinct words."
    )


@train.command()
@index_argument
@click.argument("cases", type=click.Path(path_type=Path))
@click.argument("gold", type=click.Path(path_type=Path))
def catchphrases(index: Path, cases: Path, gold: Path) -> None:
    """Learn catchphrases from a folder of cases and a folder of their phrases, paired by stem; then relabel the index.

    Example: noteup train catchphrases my-index cases/ gold/
    """
    with progress_bar() as progress:
        labelled = train_catchphrases(index, cases, gold, progress=progress)
    for path, reason in labelled.skipped.items():
        notice(f"Skipped {path}: {reason}.")
    notice(
        f"Learned from {plural(len(labelled.texts), 'case')} and {plural(sum(map(len, labelled.phrases)), 'phrase')}, "
        f"of which {labelled.missing:,} do not occur in their case."
    )
