"""Tell which kind of file of topics this is, and read it."""

import os
import re
from functools import partial

from semgraph._util.files import user_path
from semgraph.errors import SemgraphError
from semgraph.loaders.documents.formats import read_rows
from semgraph.loaders.documents.limits import EMPTY, MAX_MARKUP_BYTES, Unreadable, check_size
from semgraph.loaders.documents.streams import read_whole, whole_text
from semgraph.loaders.documents.unpacking import byte_blocks

from .entries import TopicFile, definitions_of
from .ontologies import obo_entries, skos_entries
from .topic_tables import NO_HEADER, is_list_of_paths, path_topics, table_topics

_OPENING = 100_000  # characters that tell a file's kind


def read_taxonomy(file: str | os.PathLike[str]) -> TopicFile:
    """All of a file's topics, or an error if any part of it is damaged."""
    if not (path := user_path(file)).is_file():
        raise SemgraphError(f"There is no file {file}. Check the path.")
    try:
        with path.open("rb") as opened:
            content = read_whole(byte_blocks(opened), MAX_MARKUP_BYTES)
        return _read(content, path.name.lower().removesuffix(".gz").removesuffix(".bz2").rpartition(".")[2])
    except Unreadable as error:
        raise SemgraphError(f"No topic was imported from {file}. {error}") from error


def _read(content: bytes, suffix: str) -> TopicFile:
    if content.startswith(b"PK\x03\x04"):
        return _table(content, "xlsx")
    if suffix in ("rdf", "xml", "owl") or re.match(rb"(\xef\xbb\xbf)?\s*<(\?xml|!|\w+:RDF)", content):
        return TopicFile(definitions_of(skos_entries(content, "RDF/XML")))
    text = whole_text([content], partial(check_size, limit=MAX_MARKUP_BYTES))
    if not text.strip():
        raise Unreadable(EMPTY)
    opening = text[:_OPENING]
    if suffix == "obo" or re.search(r"^\[Term\]", opening, re.MULTILINE):
        return TopicFile(definitions_of(obo_entries(text)))
    if suffix in ("ttl", "nt", "n3") or re.search(r"(?im)^@?prefix\s+\w*:\s*<|^<\w+:\S+>\s+<", opening):
        return TopicFile(definitions_of(skos_entries(text.encode(), "Turtle")))
    if suffix in ("json", "jsonl", "jsonld") or re.match(r'\s*(\[\s*)?\{\s*"', opening):
        raise Unreadable("JSON is not read as topics. Save it as a table, as Turtle or RDF/XML, or as OBO.")
    return path_topics(text) if is_list_of_paths(text) else _table(content, "csv")


def _table(content: bytes, format: str) -> TopicFile:
    if taxonomy := table_topics(lambda fields: read_rows(iter([content]), format, fields)):
        return taxonomy
    raise Unreadable(NO_HEADER)
