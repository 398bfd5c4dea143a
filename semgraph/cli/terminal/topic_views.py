"""Topics as a terminal shows them."""

from collections.abc import Iterable

from semgraph._util.wording import counted, listed
from semgraph.cli.terminal.hit_views import explain_terms
from semgraph.cli.terminal.output import one_line, print_wrapped
from semgraph.results import Term, TopicDetails, TopicSummary

_SHOWN = 12  # of a topic's phrases, and of the topics below it


def print_outline(topics: Iterable[TopicSummary]) -> None:
    print("documents  topic")
    for topic in topics:
        terms = f": {', '.join(topic.terms)}" if topic.terms else ""
        without = f" (without {', '.join(topic.without)})" if topic.without else ""
        print(f"{topic.documents:9,}  {'  ' * topic.depth}{one_line(topic.name + terms + without)}")


def print_topic(topic: TopicDetails, every_part: bool = False) -> None:
    print_wrapped(f"{topic.name}: {topic.documents:,} of {counted(topic.total)}")
    most = None if every_part else _SHOWN
    lines = {
        "definition": topic.definition,
        "terms": _counted(topic.terms, topic.readings),
        "phrases": listed(topic.phrases, most, "; "),
        "without": _counted(topic.without, topic.exclusions),
        "part of": "; ".join(topic.parents),
        "below it": listed([f"{each.name} ({each.documents:,})" for each in topic.below], most, "; "),
        "marks": f"{topic.marks:,}" if topic.marks else "",
    }
    for heading, text in lines.items():
        if text:
            print_wrapped(f"{heading}: {text}", "  ", "    ")
    if not (topic.terms or topic.phrases or topic.children):
        print_wrapped("It has no terms, so it will match what the topics put below it match.", "  ", "    ")
    explain_terms([term for term in topic.readings if term.kind == "word" and term.documents], every_part)


def _counted(terms: list[str], readings: list[Term]) -> str:
    return "; ".join([f"{term.given} ({term.documents:,})" for term in readings] or terms)
