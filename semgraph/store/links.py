"""Links that open Neo4j Browser with the address and a query filled in. They never hold a password."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode, urlsplit

from semgraph.cypher.saved_queries import saved_queries
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.analysis.user_queries import has_document, has_rows, saved_values
from semgraph.graph.collections import find_scope
from semgraph.results import BrowserLink
from semgraph.store.location import Location
from semgraph.wordnet.database import names_a_synset

_AURA = ".databases.neo4j.io"
_TERM_QUERIES = {"name": "names", "topic": "topics"}  # by a term's prefix, which is their parameter too
_WORDS_DRAWN = {"mssa-d": 8, "fllc2": 80}  # of a document: more would be a tangle
_INSTEAD = {
    "overview": "No noun stands out. Browse a document or a synset.",
    "concept": "No document mentions it or its kinds. `semgraph concepts` lists what is mentioned.",
    "word": "No document uses that word. `semgraph search` finds related ones too.",
    "names": "`semgraph names` lists the names.",
    "topics": "`semgraph topic list` lists the topics, and `semgraph topic add` makes one.",
    "path-between": "The two documents have no noun in common, nor one step above.",
    "sense-path": "No candidates are stored for those words. `semgraph explain ID` stores them.",
    "mssa-d": "Give words that WordNet has.",
    "fllc2": "Give words that WordNet has.",
}


def view(
    location: Location, collection: str, target: str | None, given: Mapping[str, Any], browser: str | None = None
) -> BrowserLink:
    """The link for a document's id, a name, a topic, a synset or a saved query, tried in that order."""
    connection = location.ready()
    prefix, colon, rest = (target or "").partition(":")
    if target is None:
        name = "overview"
    elif has_document(connection, collection, target):
        name, given = "document", {**given, "id": target}
    elif colon and prefix in _TERM_QUERIES:
        name, given = _TERM_QUERIES[prefix], {**given, prefix: rest}
    elif names_a_synset(target):
        name, given = "concept", {**given, "synset": target}
    elif target in saved_queries():
        name = target
    else:
        find_scope(connection, collection)
        raise SemgraphError(
            f"{target!r} is no document of {collection!r}, no synset and no saved query. `semgraph search` gives ids, "
            "`semgraph senses WORD` gives synsets, and `semgraph query` lists the saved queries."
        )
    query = saved_queries()[name]
    if name in _WORDS_DRAWN:
        given = {"limit": _WORDS_DRAWN[name], **given}
    values = saved_values(connection, query, given, collection)
    if not has_rows(connection, query, values):
        cure = _INSTEAD.get(name, "The query has no rows. Try other values, with --param NAME=VALUE.")
        raise SemgraphError(f"There is nothing to draw for {target or name!r} in {collection!r}. {cure}")
    return link(location, name, values, browser)


def link(location: Location, name: str, values: Mapping[str, Any], browser: str | None = None) -> BrowserLink:
    """The link for a saved query. `browser` is the Browser's address, if it is not the usual one."""
    query = saved_queries()[name]
    values = {name: value for name, value in query.defaults.items() if f"${name}" in query.cypher} | dict(values)
    if location.server:
        address = location.server.start()
        uri, username, database, usual = address.uri, address.username, None, address.browser
    else:
        uri, username, database, usual = location.name, location.username, location.database, _usual(location.name)
    if browser and not browser.startswith(("http://", "https://")):
        raise UsageError("The Browser's address must start with http:// or https://.")
    cypher = query.filled(values)
    fields = {"dbms": uri.replace("://", f"://{username}@"), "db": database, "cmd": "edit", "arg": cypher}
    url = f"{browser or usual}?{urlencode({key: value for key, value in fields.items() if value}, safe=':/@')}"
    cut = f"{values['limit']}: {query.meanings['limit']}" if "limit" in values else None
    return BrowserLink(url, name, cypher, username, cut)


def opened(link: BrowserLink) -> BrowserLink:
    """Hand the link to the user's web browser, if there is one."""
    import webbrowser

    webbrowser.open(link.url)
    return link


def _usual(uri: str) -> str:
    """Where Neo4j serves its Browser by default. It is on the database's own host, so no one else sees the query."""
    parts = urlsplit(uri)
    host = f"[{parts.hostname}]" if ":" in (parts.hostname or "") else parts.hostname or ""
    if host.endswith(_AURA):
        return f"https://{host}/browser/"
    return f"https://{host}:7473/browser/" if "+s" in parts.scheme else f"http://{host}:7474/browser/"
