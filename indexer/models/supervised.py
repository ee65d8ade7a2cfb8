"""Training on the user's own labels. If that fails, the earlier model stays."""

from pathlib import Path

from noteup.analyzers.catchphrases.model import Catchphrases
from noteup.analyzers.catchphrases.training import count_missing
from noteup.analyzers.concepts.categories import Classifier
from noteup.analyzers.concepts.collocations import mine_terms
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.mining.corpus import Corpus
from noteup.indexer.build.workers import Progress, Workers
from noteup.indexer.commit.writer import Writer
from noteup.indexer.inputs.gold import Gold, read_gold
from noteup.indexer.inputs.pairs import read_pairs
from noteup.indexer.snapshot.snapshot import Snapshot

from .applying import annotate
from .training import read_corpus, sample

_MOST_PROBLEMS = 20


def train_categories(
    index: str | Path, labels: str | Path, *, jobs: int | None = None, progress: Progress | None = None
) -> Classifier:
    """Learns categories from a file of ids and categories, and gives every case one."""
    with Writer(Path(index)) as writer, Workers.local(jobs, progress) as workers:
        snapshot = writer.snapshot()
        given = _read_labels(labels, snapshot)
        numbers = [snapshot.cases_with("id", case_id)[0] for case_id in given]
        classifier = Classifier.train(read_corpus(snapshot, numbers, workers), given)
        _publish(writer, workers, "categories", classifier)
    return classifier


def train_catchphrases(
    index: str | Path, cases: str | Path, gold: str | Path, *, jobs: int | None = None, progress: Progress | None = None
) -> Gold:
    """Learns catchphrases from a folder of cases and one of their phrases, and relabels every indexed case."""
    with Writer(Path(index)) as writer, Workers.local(jobs, progress) as workers:
        snapshot, labelled = writer.snapshot(), read_gold(Path(cases), Path(gold))
        corpus = Corpus.of(labelled.texts)
        collection = Corpus.concat([read_corpus(snapshot, sample(snapshot), workers), corpus])
        workers.report("Learning catchphrases", 0, 1)
        model = Catchphrases.from_gold(corpus, labelled.phrases, collection, mine_terms(collection))
        labelled.missing = count_missing(corpus, labelled.phrases, model.glossary.vocabulary)
        _publish(writer, workers, "catchphrases", model)
    return labelled


def _publish(writer: Writer, workers: Workers, name: str, model: object) -> None:
    writer.set_model(name, model)
    annotate(writer, workers)
    writer.commit()


def _read_labels(path: str | Path, snapshot: Snapshot) -> dict[str, str]:
    given: dict[str, str] = {}
    problems = []
    for line, case_id, category in read_pairs(path, "category"):
        if not snapshot.cases_with("id", case_id):
            problems.append(f"{path}, line {line}: no case in the index has the id {case_id!r}.")
        elif given.setdefault(case_id, category) != category:
            problems.append(f"{path}, line {line}: {case_id} already has the category {given[case_id]!r}.")
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"And {len(problems) - _MOST_PROBLEMS:,} more."]
    if problems:
        raise NoteupError("\n".join(problems))
    return given
