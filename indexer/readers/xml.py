"""Parsing XML that fetches nothing and expands no entity."""

from typing import Any

from lxml import etree

from noteup.analyzers.errors import UnreadableError


def parse_xml(data: bytes) -> Any:
    """With its namespaces dropped from tags."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root: Any = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(
            f"it is cut short, or is not well-formed XML ({error.msg}); save or download it again"
        ) from error
    declared = root.getroottree().docinfo.internalDTD
    if declared is not None and declared.entities():
        raise UnreadableError("it declares XML entities, which Noteup does not expand; save it without them")
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root
