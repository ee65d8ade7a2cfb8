"""How near a case is to the draft by LDA topics and by doc2vec."""

from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight


def _shared_topic(comparison: Comparison, answer: Answer) -> str:
    assert comparison.snapshot.models.themes
    shares = comparison.collection.themes["topics"][answer.number].clip(0) * comparison.themes["topics"].clip(0)
    return f"topic: {comparison.snapshot.models.themes.topics.words[int(shares.argmax())]}"


def _cosine(comparison: Comparison, answer: Answer) -> str:
    return f"cosine {comparison.similarity('vector')[answer.number]:.2f}"


SIGNALS = [
    Signal("lda", "lda", Weight(0.15, 0.04), lambda each: each.similarity("topics"), _shared_topic),
    Signal("doc2vec", "doc2vec", Weight(0.12, 0.05), lambda each: each.similarity("vector"), _cosine),
]
