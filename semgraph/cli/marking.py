"""The commands of `topic` that take the user's yes and no."""

import shlex
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph._util.wording import counted
from semgraph.choices import DEFAULT_COLLECTION
from semgraph.cli import options
from semgraph.cli.terminal.output import data_output, one_line, print_json, print_table, print_wrapped
from semgraph.cli.topics import Name
from semgraph.cli.viewing import store_suffix
from semgraph.errors import UsageError
from semgraph.results import MarkReport, UnmarkedDocument
from semgraph.views.spreadsheets import write_csv

if TYPE_CHECKING:
    from semgraph.store.topics import Topic

Random = Annotated[bool, Option("--random", help="Draw at random, so that `count` can give an estimate.")]

_ROUND = 10  # answers, after which the topic learns and chooses again
_TEXT_SHOWN = 800
_TEXT_IN_CELL = 30_000  # a spreadsheet's cell holds little more
_KEYS = {"y": "yes", "n": "no", "s": "skip", "u": "undo", "m": "more", "q": "quit"}


def next_documents(
    name: Name,
    limit: Annotated[int, Option("--limit", "-n", min=1, metavar="N", help="How many documents.")] = 10,
    random: Random = False,
    seed: Annotated[int | None, Option(min=0, metavar="N", help="Makes a random draw repeatable.")] = None,
    csv: Annotated[bool, Option("--csv", help="Print a sheet to fill in, for `topic mark`.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """List the documents that are most worth a yes or a no.

    Example: semgraph topic next pets --csv --collection demo
    """
    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        documents = opened.topics.get(name).next(limit, random=random, seed=seed)
    topic = f"{shlex.join([name, '-c', collection])}{store_suffix(store)}"
    if not documents:
        progress.note(f"Every document has a mark for {name!r}.")
    elif json:
        print_json(documents)
    elif csv:
        write_csv(data_output(), ["id", "mark", "text"], ([row.id, "", row.text[:_TEXT_IN_CELL]] for row in documents))
        progress.note(f"Put yes or no under `mark`, then run: semgraph topic mark {topic} FILE")
    else:
        for document in documents:
            _print_document(document)
            print()
        review = f"semgraph topic review {topic}{' --random' if random else ''}"
        progress.note(f"Answer with `{review}`, or add --csv for a sheet to fill in.")


def mark(
    name: Name,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A table with `id` and `mark`, or - for standard input.")
    ] = None,
    yes: Annotated[list[str] | None, Option(metavar="ID", help="A document that is about it. Repeatable.")] = None,
    no: Annotated[list[str] | None, Option(metavar="ID", help="A document that is not. Repeatable.")] = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Say which documents are about a topic. That is final for them, and teaches it about the others.

    Example: semgraph topic mark pets --no otters --collection demo
    """
    if (file is not None) == bool(yes or no):
        raise UsageError("Give either a file of marks, or --yes and --no.")
    if both := set(yes or ()) & set(no or ()):
        raise UsageError(f"The document {min(both)!r} has both --yes and --no. Keep one.")
    with semgraph.open(store, collection=collection) as opened:
        topic = opened.topics.get(name)
        answers = dict.fromkeys(yes or (), True) | dict.fromkeys(no or (), False)
        _print_report("Saved", topic, topic.mark(answers if file is None else file), json)


def undo(
    name: Name,
    ids: Annotated[list[str] | None, Argument(metavar="[ID]...", help="Documents.", show_default=False)] = None,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """Take back the marks that were given last, or those of some documents.

    Example: semgraph topic undo pets otters --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        topic = opened.topics.get(name)
        _print_report("Took back", topic, topic.undo(*ids or ()), json)


def marks(
    name: Name,
    csv: Annotated[bool, Option("--csv", help="Print CSV, which `topic mark` reads.")] = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
    json: options.Json = False,
) -> None:
    """List a topic's marks.

    Example: semgraph topic marks pets --collection demo
    """
    options.check_one_format(json, csv)
    with semgraph.open(store, collection=collection) as opened:
        found = opened.topics.get(name).marks()
    rows = [[row.id, "yes" if row.yes else "no", "yes" if row.random else "no"] for row in found]
    if json:
        print_json(found)
    elif csv:
        write_csv(data_output(), ["id", "mark", "random"], rows)
    else:
        print_table(["id", "mark", "random"], rows)


def review(
    name: Name,
    limit: Annotated[int | None, Option("--limit", "-n", min=1, metavar="N", help="Stop after so many marks.")] = None,
    random: Random = False,
    store: options.StoreOption = None,
    collection: options.Collection = DEFAULT_COLLECTION,
) -> None:
    """Mark documents one by one in the terminal. Each answer is saved at once.

    Example: semgraph topic review pets --collection demo
    """
    with semgraph.open(store, collection=collection) as opened:
        topic, marked = opened.topics.get(name), list[UnmarkedDocument]()
        print(f"Type a letter and Enter: {', '.join(f'[{key}]{word[1:]}' for key, word in _KEYS.items())}.")
        try:
            _review(topic, random, limit, marked)
        except (EOFError, KeyboardInterrupt):
            print()
        totals = topic.mark({})
        _print_report("Saved", topic, MarkReport(len(marked), totals.yes, totals.no, totals.random))


def _review(topic: "Topic", random: bool, limit: int | None, marked: list[UnmarkedDocument]) -> None:
    waiting: list[UnmarkedDocument] = []
    skipped: set[str] = set()
    while len(marked) != limit:
        if not waiting:
            wanted = min(_ROUND, limit - len(marked)) if limit else _ROUND
            waiting = [row for row in topic.next(wanted + len(skipped), random=random) if row.id not in skipped]
        if not waiting:
            print("No document is left to mark.")
            return
        print()
        _print_document(waiting[0])
        while (answer := _ask(f"{len(marked) + 1}. Is it about {one_line(topic.name)}?")) == "more":
            print_wrapped(waiting[0].text, "  ")
        if answer == "quit":
            return
        if answer == "skip":
            skipped.add(waiting.pop(0).id)
        elif answer != "undo":
            topic.mark({waiting[0].id: answer == "yes"}, refresh=False)
            marked.append(waiting.pop(0))
        elif marked:
            topic.undo(marked[-1].id, refresh=False)
            waiting.insert(0, marked.pop())
        else:
            print("Nothing has been marked in this review. `semgraph topic undo` takes back earlier marks.")


def _ask(question: str) -> str:
    while True:
        print(f"{question} [{'/'.join(_KEYS)}] ", end="", flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        if (word := _KEYS.get(typed := line.strip().lower(), typed)) in _KEYS.values():
            return word
        print(f"Type one of: {', '.join(_KEYS.values())}, or its first letter.")


def _print_document(document: UnmarkedDocument) -> None:
    print_wrapped(f"{document.id}: {document.title}" if document.title else document.id)
    is_long = len(document.text) > _TEXT_SHOWN
    print_wrapped(f"{document.text[:_TEXT_SHOWN]}…" if is_long else document.text, "  ")


def _print_report(verb: str, topic: "Topic", report: MarkReport, json: bool = False) -> None:
    if json:
        print_json([report])
        return
    drawn = f" ({report.random:,} drawn at random)" if report.random else ""
    print_wrapped(
        f"{verb} {counted(report.changed, 'mark')}. {topic.name!r} has {report.yes:,} yes and {report.no:,} no{drawn}, "
        f"and matches {counted(topic.documents)}."
    )


COMMANDS: dict[str, Callable[..., None]] = {
    "next": next_documents,
    "mark": mark,
    "review": review,
    "undo": undo,
    "marks": marks,
}
