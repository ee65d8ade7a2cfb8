"""Text cut into pieces wherever a mark begins or ends, so that templates can escape every piece."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

Layer = Sequence[tuple[Any, ...]]  # sorted spans that do not overlap: start, end and anything else


def pieces(text: str, start: int, end: int, **layers: Layer) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each piece of `text[start:end]`, and by layer the span that covers it. A span's first piece also has `opens`."""
    inside = {
        name: spans[
            bisect_right(spans, start, key=lambda span: span[1]) : bisect_right(
                spans, end - 1, key=lambda span: span[0]
            )
        ]
        for name, spans in layers.items()
    }
    cuts = {
        start,
        end,
        *(min(max(edge, start), end) for spans in inside.values() for span in spans for edge in span[:2]),
    }
    for low, high in pairwise(sorted(cuts)):
        covering = {name: span for name, spans in inside.items() for span in spans if span[0] <= low < span[1]}
        yield text[low:high], covering | {"opens": [name for name, span in covering.items() if span[0] == low]}
