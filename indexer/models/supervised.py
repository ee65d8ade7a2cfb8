"""Training on the user's own labels. If that fails, the earlier model stays.

The labels are kept in the index, so that newer code can learn from them again.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.catchphrases.model import Catchphrases
from noteup.analyzers.catchphrases.training import count_missing
from noteup.analyzers.concepts.categories import Classifier
from noteup.analyzers.concepts.collocations import mine_terms
from noteup.analyzers.errors import DamagedError, NoteupError
from noteup.analyzers.mining.corpus import Corpus
from noteup.indexer.build.workers import Progress, Workers
from noteup.indexer.commit.writer import Writer
from noteup.indexer.inputs.gold import Gold, read_gold
from noteup.indexer.inputs.pairs import read_pairs
from noteup.indexer.snapshot.snapshot import Snapshot

from .applying import annotate
from .loading import Models
from .training import read_corpus, sample

_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class _CategoryLabels:
    by_id: dict[str, str]


@dataclass(frozen=True)
class _GoldLabels:
    texts: Strings
    phrases: list[list[str]]


def train_categories(
    index: str | Path, labels: str | Path, *, jobs: int | None = None, progress: Progress | None = None
) -> Classifier:
    """Learns categories from a file of ids and categories, and gives every case one."""
    with Writer(Path(index)) as writer, Workers.local(jobs, progress) as workers:
        classifier = _learn_categories(writer, workers, _read_labels(labels, writer.snapshot()))
        _publish(writer, workers)
    return classifier


def train_catchphrases(
    index: str | Path, cases: str | Path, gold: str | Path, *, jobs: int | None = None, progress: Progress | None = None
) -> Gold:
    """Learns catchphrases from a folder of cases and one of their phrases, and relabels every indexed case."""
    with Writer(Path(index)) as writer, Workers.local(jobs, progress) as workers:
        labelled = read_gold(Path(cases), Path(gold))
        labelled.missing = _learn_catchphrases(writer, workers, labelled.texts, labelled.phrases)
        _publish(writer, workers)
    return labelled


def retrain_supervised(writer: Writer, workers: Workers, outdated: set[str]) -> None:
    """A model whose labels are gone, or no longer enough to learn from, is kept as it is."""
    writer.require_whole([*writer.manifest.models.values(), *writer.manifest.labels.values()])
    models, labels = Models(writer.folder, writer.manifest.models), writer.manifest.labels
    if "categories" in outdated:
        try:
            _learn_categories(writer, workers, _given_categories(writer))
        except DamagedError:
            raise
        except NoteupError:
            _keep(writer, "categories", models.categories)
    if "catchphrases" in outdated:
        if "catchphrases" in labels:
            gold = arrayfile.load(writer.folder / labels["catchphrases"].name, _GoldLabels)
            _learn_catchphrases(writer, workers, gold.texts.tolist(), gold.phrases)
        elif models.catchphrases and models.catchphrases.is_gold:
            _keep(writer, "catchphrases", models.catchphrases)


def move_labels(writer: Writer, new_ids: dict[str, str]) -> None:
    """A case that gets another id keeps its category."""
    new_ids = {old: new for old, new in new_ids.items() if old != new}
    model_file, labels_file = writer.manifest.models.get("categories"), writer.manifest.labels.get("categories")
    if not new_ids or not (model_file or labels_file):
        return
    writer.require_whole(filter(None, [model_file, labels_file]))
    classifier = arrayfile.load(writer.folder / model_file.name, Classifier) if model_file else None
    given, taken = _given_categories(writer), set(new_ids.values())
    moved = {new_ids.get(each, each): label for each, label in given.items() if each in new_ids or each not in taken}
    if moved != given:
        writer.set_labels("categories", _CategoryLabels(moved))
        if classifier and model_file:
            writer.set_model("categories", replace(classifier, given_labels=moved), model_file.stamp)


def _given_categories(writer: Writer) -> dict[str, str]:
    if file := writer.manifest.labels.get("categories"):
        return arrayfile.load(writer.folder / file.name, _CategoryLabels).by_id
    classifier = Models(writer.folder, writer.manifest.models).categories
    return classifier.given_labels if classifier else {}


def _keep(writer: Writer, name: str, model: object | None) -> None:
    if model:
        writer.set_model(name, model)
        writer.change(kept_models=writer.manifest.kept_models | {name})
    else:
        writer.change(labels={other: file for other, file in writer.manifest.labels.items() if other != name})


def _learn_categories(writer: Writer, workers: Workers, given: dict[str, str]) -> Classifier:
    """From the labelled cases that are still in the index. The others get their label back if they return."""
    writer.require_whole(writer.manifest.files())
    snapshot = writer.snapshot()
    numbers = {case_id: found[0] for case_id in given if (found := snapshot.cases_with("id", case_id))}
    corpus = read_corpus(snapshot, list(numbers.values()), workers)
    classifier = replace(Classifier.train(corpus, {case_id: given[case_id] for case_id in numbers}), given_labels=given)
    writer.set_model("categories", classifier)
    writer.set_labels("categories", _CategoryLabels(given))
    return classifier


def _learn_catchphrases(writer: Writer, workers: Workers, texts: list[str], phrases: list[list[str]]) -> int:
    """Returns how many of the phrases do not occur in their case."""
    writer.require_whole(writer.manifest.files())
    snapshot, corpus = writer.snapshot(), Corpus.of(texts)
    collection = Corpus.concat([read_corpus(snapshot, sample(snapshot), workers), corpus])
    workers.report("Learning catchphrases", 0, 1)
    model = Catchphrases.from_gold(corpus, phrases, collection, mine_terms(collection))
    writer.set_model("catchphrases", model)
    writer.set_labels("catchphrases", _GoldLabels(Strings.of(texts), phrases))
    return count_missing(corpus, phrases, model.glossary.vocabulary)


def _publish(writer: Writer, workers: Workers) -> None:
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
