"""The tour that a new user starts with."""

import semgraph
from semgraph.cli import options
from semgraph.cli.ingesting import print_report
from semgraph.cli.terminal.output import print_wrapped
from semgraph.cli.viewing import print_link, store_suffix

_CONCEPT = "animal.n.01"
_SENSES_SHOWN = 8
_VIEW = "carnivore.n.01"  # few enough kinds to read in the Browser's small frame
_MENTIONS_DRAWN = 6


def demo(store: options.StoreOption = None) -> None:
    """Set up, store some sample documents and show a search.

    Example: semgraph demo
    """
    from semgraph.cli.terminal.hit_views import print_hits

    suffix = store_suffix(store)
    with semgraph.open(store) as opened:
        for report in opened.demo():
            print_report(report)
        print(f"\nAny kind of animal:\n$ semgraph search {_CONCEPT} --collection demo --limit 3{suffix}\n")
        hits = opened.search(_CONCEPT, collection="demo", limit=3)
        print_hits(hits)

        print(f"\nThe path of senses that MSSA-D, run in Neo4j, takes into {hits[0].id}:\n")
        mentions = opened.show(hits[0].id, collection="demo-mssa").mentions[:_SENSES_SHOWN]
        print_wrapped(" → ".join(f"{mention.text} ({mention.synset})" for mention in mentions), "   ")
        link = opened.browse(_VIEW, {"limit": _MENTIONS_DRAWN}, open=False, collection="demo")
    print(f"\nNext, your own documents: semgraph ingest FOLDER{suffix}")
    print("\nThe link draws the carnivores and their documents in Neo4j Browser.")
    print_link(link.url, opened, store)
