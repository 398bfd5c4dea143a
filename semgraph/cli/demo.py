"""The tour that a new user starts with: a table in, a word typed, a count out."""

import shlex

import semgraph
from semgraph.cli import options
from semgraph.cli.ingesting import print_report
from semgraph.cli.terminal.output import print_wrapped
from semgraph.cli.viewing import print_link, store_suffix
from semgraph.samples import REVIEWS

_COLLECTION = "demo-reviews"
_WORDS = ["food", "noise"]
_FIELD = "hotel"
_HITS_SHOWN = 3
_VIEW = "carnivore.n.01"  # few enough kinds to read in the Browser's small frame
_MENTIONS_DRAWN = 6


def demo(store: options.StoreOption = None) -> None:
    """Set up, store some model-written samples, and search and count a word in them.

    Example: semgraph demo
    """
    from semgraph.cli.terminal.analysis_views import print_counts
    from semgraph.cli.terminal.hit_views import explain_terms, print_hits

    suffix = store_suffix(store)

    def step(heading: str, command: str) -> None:
        print(f"\n{heading}\n$ semgraph {command} -c {_COLLECTION}{suffix}\n", flush=True)

    with semgraph.open(store, collection=_COLLECTION) as opened:
        for report in opened.demo():
            print_report(report)

        step("A table goes in: model-written reviews of three hotels.", f"ingest {shlex.quote(str(REVIEWS))}")
        print_report(opened.ingest(REVIEWS))

        step("A word finds what is about it, in any wording.", f"search {_WORDS[0]} --limit {_HITS_SHOWN}")
        hits = opened.search(_WORDS[0], limit=_HITS_SHOWN)
        explain_terms(hits.terms)
        print_hits(hits, opened.location.resources.wordnet)

        step("A count comes out.", f"count {' '.join(_WORDS)} --by {_FIELD}")
        print_counts(opened.count(_WORDS, by=_FIELD), csv=False)
        link = opened.browse(_VIEW, {"limit": _MENTIONS_DRAWN}, open=False, collection="demo")
    print(f"\nNext, your own table or folder: semgraph ingest FILE{suffix}\n")
    print_wrapped(
        "The collection demo has longer samples, and demo-mssa has the same ones with the senses that MSSA-D chooses. "
        "The link draws their carnivores in Neo4j Browser."
    )
    print_link(link.url, opened, store)
