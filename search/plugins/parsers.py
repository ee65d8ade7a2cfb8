"""What the plugins need to know of the parser that they are added to."""

from typing import Any

from whoosh.qparser import MultifieldPlugin


def default_fields(parser: Any) -> dict[str, float]:
    """The fields in which a word with no field of its own is looked for, and the boost of each."""
    for plugin in parser.plugins:
        if isinstance(plugin, MultifieldPlugin):
            return {name: plugin.boosts.get(name, 1.0) for name in plugin.fieldnames}
    return {parser.fieldname: 1.0}
