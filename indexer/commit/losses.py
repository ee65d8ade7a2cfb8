"""What a repair cannot bring back, and how the user is told."""

from collections.abc import Iterator
from dataclasses import replace

from noteup.analyzers.text.wording import plural
from noteup.indexer.build.report import Report
from noteup.indexer.snapshot.snapshot import Snapshot

from .manifest import FORMAT, StoredFile
from .salvage import StoredCase
from .writer import Writer


def drop_damaged_models(writer: Writer, damaged: set[StoredFile], report: Report) -> set[StoredFile]:
    """The run trains them again. Returns the files that held the user's training, which nothing can replace."""
    manifest, irreplaceable = writer.manifest, set[StoredFile]()
    gone = {name for name, file in manifest.models.items() if file in damaged}
    labels = {name: file for name, file in manifest.labels.items() if file not in damaged}
    taught = {*manifest.labels, *manifest.kept_models, "categories"}
    for name in sorted({*gone, *manifest.labels} - labels.keys()):
        again = f"run `noteup train {name}` again."
        if name in gone and name in taught:
            report.lost.append(f"The {name} model and your labels for it are lost; {again}")
        elif name == "catchphrases" and name not in gone:
            report.lost.append(
                f"The copy of your gold cases is lost. Their model works, but to keep it current, {again}"
            )
        elif name == "catchphrases" and manifest.format < FORMAT:  # only the model itself said how it was trained
            report.lost.append(f"The {name} model is lost; if you had trained it on gold cases, {again}")
        else:
            continue
        irreplaceable |= {files[name] for files in (manifest.models, manifest.labels) if name in files}

    manifest = manifest.without_models(gone)
    # A model whose labels are gone counts as outdated, so that training saves what it can from the model itself.
    unlabelled = (manifest.labels.keys() - labels.keys()) - gone
    models = {name: replace(file, stamp="") if name in unlabelled else file for name, file in manifest.models.items()}
    segments = tuple(
        replace(entry, sides={name: file for name, file in entry.sides.items() if file not in damaged})
        for entry in manifest.segments
    )
    writer.change(
        segments=segments,
        models=models,
        labels=labels,
        kept_models=(manifest.kept_models | unlabelled) - gone,
        parallels=None if manifest.parallels in damaged else manifest.parallels,
    )
    return irreplaceable


def sentences_on(lost: list[StoredCase], snapshot: Snapshot, added: list[str]) -> Iterator[str]:
    """On the cases whose text was lost, but for those that the run has `added` again."""
    back = [snapshot.as_copy(number) for each in added for number in snapshot.cases_with("id", each)]
    digests, places = {each.origin.digest for each in back}, {(each.origin.source, each.caption.title) for each in back}
    for case in lost:
        source, title = case.origin.source, case.caption.title
        if case.id and case.origin.digest not in digests and (source, title) not in places:
            name = f"{case.id} ({title})" if title else case.id
            yield f"The stored text of {name} is damaged, and {source} no longer has it; index it again."
    if unnamed := sum(not case.id for case in lost):
        advice = "those that are in these files are back; index any others" if added else "index your files"
        yield f"The stored text of {plural(unnamed, 'case')} is damaged, and so are the ids; {advice} again."
