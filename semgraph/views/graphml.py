"""GraphML, written as the elements arrive."""

import json
import re
from collections.abc import Iterable
from typing import TextIO
from xml.sax.saxutils import escape, quoteattr

from semgraph.views.elements import Edge, Node

_NODE_TEXTS = ("kind", "name", "collection", "title", "document_label", "text", "meta", "pos", "definition")
_KEYS = {
    "node": dict.fromkeys(_NODE_TEXTS, "string") | {"start": "int", "end": "int", "size": "int", "strength": "double"},
    "edge": {"type": "string", "count": "int", "starts": "string"},
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(elements: Iterable[Node | Edge], out: TextIO) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, keys in _KEYS.items():
        for name, data_type in keys.items():
            out.write(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{data_type}"/>\n')
    out.write('<graph edgedefault="directed">\n')
    for element in elements:
        data = "".join(_data(name, value) for name, value in element.attributes.items() if value not in (None, {}))
        if isinstance(element, Node):
            out.write(f"<node id={quoteattr(element.id)}>{data}</node>\n")
        else:
            out.write(f"<edge source={quoteattr(element.source)} target={quoteattr(element.target)}>{data}</edge>\n")
    out.write("</graph>\n</graphml>\n")


def _data(name: str, value: object) -> str:
    """A character that XML cannot hold becomes one that it can, so offsets into a text stay right."""
    text = json.dumps(value, default=str) if isinstance(value, dict) else str(value)
    text = escape(_NOT_IN_XML.sub("\ufffd", text), {"\r": "&#13;"})
    return f'<data key="{name}">{text}</data>'
