"""Seeded random texts, and indexes with a history."""

from dataclasses import replace
from random import Random

from noteup.indexer import remove_cases, update_index
from noteup.indexer.codec import whoosh_toc
from noteup.indexer.commit import manifest

WORDS = "tenant tenants lease leases rent notice court held hold the of not warrant car deposit deposition".split()
AWKWARD = [
    *"The a A v. vs U.S. S. C. 12 (b) (6) 498 -A 3.5 0042 F.3d 1950 O’Neil it's Café aﬃdavit § *412 ** . , ? -".split(),
    *["juris-", "diction", "cross-", "examination", "unconstitutionality", "Mr.", "[3]", "न्याय", "so\xadft", "\u200b"],
]


def awkward_text(random, length=60):
    gaps = [" ", " ", " ", "", "\n", "\n\n", "\n   ", ". "]
    return "".join(random.choice(AWKWARD + WORDS) + random.choice(gaps) for _ in range(random.randrange(length)))


def plain_text(random):
    def sentence():
        return " ".join(random.choices(WORDS, k=random.randint(1, 7))).capitalize() + "."

    return "\n\n".join(" ".join(sentence() for _ in range(random.randint(1, 3))) for _ in range(random.randint(1, 4)))


def index_with_history(random, folder):
    """An index of several segments with deletions, and the {id: text} that it should hold."""
    texts, cases = {}, folder / "cases"
    cases.mkdir()
    for size in (40, 9, 2):
        for _ in range(size):
            name = f"case{random.randrange(90)}"
            texts[name] = plain_text(random)
            (cases / f"{name}.txt").write_text(texts[name])
        update_index(folder / "index", [cases], jobs=1, models=False)
    doomed = random.sample(sorted(texts), 3)
    remove_cases(folder / "index", doomed)
    for name in doomed:
        (cases / f"{name}.txt").unlink()
        del texts[name]
    return folder / "index", texts


def make_stale(index):
    """Marks all that an index has derived as the work of other code."""
    committed = manifest.read_manifest(index)
    segments = tuple(replace(entry, file=replace(entry.file, stamp="old")) for entry in committed.segments)
    models = {name: replace(file, stamp="old") for name, file in committed.models.items()}
    stale = replace(committed, segments=segments, models=models)
    manifest.write_manifest(index, stale, whoosh_toc(stale))


def long_text(seed, words=500):
    """Long enough for a second copy of it to be recognised."""
    random = Random(seed)
    return " ".join(f"{random.choice(WORDS)} {''.join(random.choices('bcdfg', k=6))}" for _ in range(words // 2)) + "."
