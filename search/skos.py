"""The concepts as a SKOS thesaurus, in Turtle."""

import json
from collections.abc import Iterator
from urllib.parse import quote

import numpy as np

from noteup.analyzers.arrays.ranges import owners
from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.text.folding import keyword

_PREAMBLE = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .

<urn:noteup:thesaurus> a skos:ConceptScheme ; skos:prefLabel "Concepts of a collection of judgments"@en .
"""


def as_turtle(concepts: Concepts) -> Iterator[str]:
    """Every phrase, and every noun that is related to something; a concept at a time."""
    labels, relations = concepts.vocabulary.labels.tolist(), concepts.relations
    names = [f"<urn:noteup:concept:{quote(keyword(label))}>" for label in labels]
    listed = concepts.is_phrase.copy()
    listed[relations.others] = listed[owners(relations.bounds)] = True
    yield _PREAMBLE
    for term in np.flatnonzero(listed).tolist():
        label = json.dumps(labels[term], ensure_ascii=False)  # a JSON string is a Turtle string
        facts = ["a skos:Concept", "skos:inScheme <urn:noteup:thesaurus>", f"skos:prefLabel {label}@en"]
        facts += (f"skos:related {names[other]}" for other in relations.of(term)[0].tolist())
        yield f"\n{names[term]} " + " ;\n    ".join(facts) + " .\n"
