"""The commands that ask the graph questions."""

from typing import TYPE_CHECKING, Annotated, Any

import orjson
from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import DEFAULT_COLLECTION, distance
from semgraph.cli import options, startup
from semgraph.cli.terminal.output import print_json, print_table
from semgraph.errors import UsageError

if TYPE_CHECKING:
    from semgraph.cypher.saved_queries import SavedQuery

_HITS_SHOWN = 10


def search(
    concepts: Annotated[
        list[str],
        Argument(metavar="TERM...", help="Words, synsets, text:TEXT, name:NAME or topic:NAME.", show_default=False),
    ],
    any: Annotated[bool, Option("--any", help="One of the terms is enough.")] = False,
    without: options.Without = None,
    within: options.Within = None,
    affirmed: options.Affirmed = False,
    negated: options.Negated = False,
    related: options.Related = False,
    min_confidence: options.MinConfidence = None,
    label: options.Label = None,
    where: options.Where = None,
    limit: Annotated[
        int | None, Option("--limit", "-n", min=1, metavar="N", help="The most results: 10, or all with --csv.")
    ] = None,
    parts: options.Parts = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV, with a row for each document.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Find the documents that match every term.

    A word means its topic in the collection, and "food -wine" takes one word out of it. A synset means itself and its
    kinds. text:Apple matches that text as whole words, and text:delay* as a prefix. name:Arsenal matches a name in any
    of its forms.

    Example: semgraph search animal --without dog.n.01 --collection demo
    """
    from semgraph.cli.terminal.hit_views import explain_denials, explain_terms, print_hits, print_hits_as_csv

    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        hits = opened.search(
            concepts,
            any=any,
            without=without or (),
            within=distance(within, any),
            affirmed=affirmed,
            negated=negated,
            related=related,
            min_confidence=min_confidence,
            label=label,
            where=where,
            limit=limit or (None if csv else _HITS_SHOWN),
            all=all,
        )
    explain_terms(hits.terms, parts, negated)
    if within and not hits.total and 0 not in [term.documents for term in hits.terms]:
        progress.note("No document has the terms that close together. Widen --within, or leave it out.")
    explain_denials("it" if len(concepts) == 1 else "a term", hits.only_denied, hits.total, negated)
    if json or csv:
        progress.note(f"{len(hits)} of {counted(hits.total)}")
        (print_hits_as_csv if csv else print_json)(hits)
    else:
        print_hits(hits, opened.location.resources.wordnet, name_collections=all)


def retrieve(
    question: Annotated[str, Argument(metavar="QUESTION", help="Any text, in quotes.", show_default=False)],
    must: Annotated[
        list[str] | None, Option(metavar="TERM", help="Only passages that match this term of `search`. Repeatable.")
    ] = None,
    label: options.Label = None,
    where: options.Where = None,
    limit: options.Limit = _HITS_SHOWN,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """Find the passages that best answer a question, and say why.

    They are ranked by words, vectors and senses together. The filters apply before the limit.

    Example: semgraph retrieve "What do otters eat?" --must animal --collection demo
    """
    from semgraph.cli.terminal.hit_views import explain_terms, print_passages

    with semgraph.open(store, collection=collection) as opened, startup.kernels_for(question):
        passages = opened.retrieve(question, limit, must=must or (), label=label, where=where, all=all)
    explain_terms(passages.terms)
    if not passages:
        progress.note("No passage passes the filters." if must or label or where else "The documents have no text.")
    elif json:
        print_json(passages)
    else:
        print_passages(passages, name_collections=all)


def senses(
    word: Annotated[str | None, Argument(metavar="WORD", help="A word or phrase.", show_default=False)] = None,
    untagged: Annotated[bool, Option("--untagged", help="List the commonest words that WordNet lacks.")] = False,
    where: options.Where = None,
    limit: options.Limit = 20,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    all: options.All = False,
    json: options.Json = False,
) -> None:
    """List a word's senses, and how often the collection mentions each.

    Example: semgraph senses bank --collection demo
    """
    if (word is not None) == untagged:
        raise UsageError("Give either a word, or --untagged.")
    with semgraph.open(store, collection=collection) as opened:
        scope: dict[str, Any] = {"where": where, "all": all}
        rows = opened.untagged(limit=limit, **scope) if word is None else opened.senses(word, **scope)
    columns = ["word", "count", "documents"] if untagged else ["synset", "mentions", "uses", "definition"]
    if json:
        print_json(rows)
    else:
        print_table(columns, ([getattr(row, column) for column in columns] for row in rows))


def query(
    cypher: Annotated[
        str | None, Argument(metavar="[CYPHER|NAME]", help="Cypher, or the name of a saved query.")
    ] = None,
    param: options.Parameters = None,
    write: Annotated[bool, Option("--write", help="Let the query change the graph.")] = False,
    store: options.StoreOption = None,
    collection: Annotated[
        str, Option("--collection", "-c", metavar="NAME", help="The query's $collection.")
    ] = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Run a saved query, or Cypher, read-only unless --write. With neither, list the saved queries.

    For Cypher, a parameter is JSON if it parses, and text if not.

    Example: semgraph query word-senses --param word=bank --collection demo
    """
    from semgraph.cypher.saved_queries import saved_queries

    saved = saved_queries()
    if cypher is None:
        _list_queries(list(saved.values()), json)
        return
    given = {name: value if cypher in saved else _parsed(value) for name, value in options.parameters(param).items()}
    with semgraph.open(store, collection=collection) as opened:
        rows = opened.query(cypher, given, write=write)
    if json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), [list(row.values()) for row in rows])
    else:
        progress.note("No rows." + (f" {saved[cypher].returns}" if cypher in saved and saved[cypher].draws else ""))
    if rows and not json and cypher in saved and saved[cypher].draws:
        progress.note("`semgraph browse` draws this, given the same arguments.")


def _list_queries(queries: "list[SavedQuery]", json: bool) -> None:
    if json:
        print_json(queries)
        return
    rows = [(each.name, [name for name in each.defaults if name != "collection"], each.question) for each in queries]
    print_table(["name", "parameters", "question"], rows)


def _parsed(value: str) -> Any:
    try:
        return orjson.loads(value)
    except orjson.JSONDecodeError:
        return value
