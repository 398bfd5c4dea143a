"""The tour that a new user starts with."""

import shlex

import semgraph
from semgraph.cli import options
from semgraph.cli.documents import print_report
from semgraph.cli.output import print_wrapped

_CONCEPT = "animal.n.01"
_SENSES_SHOWN = 8


def demo(store: options.StoreOption = None) -> None:
    """Set up, store some sample documents and show a search.

    Example: semgraph demo
    """
    from semgraph.cli.text_views import print_hits

    suffix = f" --store {shlex.quote(store)}" if store else ""
    with semgraph.open(store) as opened:
        for report in opened.demo():
            print_report(report)
        print(f"\nAny kind of animal:\n$ semgraph search {_CONCEPT} --collection demo --limit 3{suffix}\n")
        hits = opened.search(_CONCEPT, collection="demo", limit=3)
        print_hits(hits)

        print(f"\nThe path of senses that MSSA-D, run in Neo4j, takes into {hits[0].id}:\n")
        mentions = opened.show(hits[0].id, collection="demo-mssa").mentions[:_SENSES_SHOWN]
        print_wrapped(" → ".join(f"{mention.text} ({mention.synset})" for mention in mentions), "   ")
        if browser := opened.status().browser:
            print(f"\nSee the graph at {browser}")
            print(f"Sign in as neo4j; `semgraph status --password{suffix}` prints the password.")
    print(f"\nNext, your own documents: semgraph ingest FOLDER{suffix}")
