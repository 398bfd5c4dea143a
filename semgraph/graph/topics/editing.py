"""Add, change and remove topics. Each change is checked first, and is saved whole or not at all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from semgraph._util import consent
from semgraph._util.wording import counted, listed
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection, Run
from semgraph.graph.search.terms import resolve_term, resolve_with_spelling
from semgraph.graph.topics.refreshing import outdate, refresh_topics, whole_collection, writing_topics
from semgraph.graph.topics.tree import TopicTree, read_tree, topic_named_by
from semgraph.loaders.taxonomies.definitions import Definition, tidy
from semgraph.wordnet.database import names_a_synset

_LONGEST_NAME = 500
_NAMES_SHOWN = 5


def add_topic(connection: Connection, collection: str, given: Definition, anew: bool, allow_empty: bool) -> str:
    """Make a topic, or add to the one of that name unless it is defined `anew`. Returns its name as stored."""

    def merged(tree: TopicTree) -> list[Definition]:
        if (old := tree.get(given.name)) is None:
            return [given]
        if anew:
            return [replace(given, definition=given.definition or old.definition)]
        lists: dict[str, Any] = {
            key: [*getattr(old, key), *getattr(given, key)] for key in ("terms", "without", "phrases", "parents")
        }
        return [Definition(old.name, definition=given.definition or old.definition, **lists)]

    check_terms(connection, collection, [*given.terms, *given.without], allow_empty)
    return save_topics(connection, collection, merged)[1].find(given.name).name


def replace_term(connection: Connection, collection: str, name: str, old: str, new: str | None) -> None:
    def swapped(terms: list[str]) -> list[str]:
        return [kept for term in terms if (kept := new if term == old else term) is not None]

    def edited(tree: TopicTree) -> list[Definition]:
        topic = tree.find(name)
        if old not in (*topic.terms, *topic.without):
            raise SemgraphError(f"The topic {topic.name!r} has no term {old!r}. Look at its terms again.")
        return [replace(topic, terms=swapped(topic.terms), without=swapped(topic.without))]

    check_terms(connection, collection, [] if new is None else [new], allow_empty=True)
    save_topics(connection, collection, edited)


def check_terms(connection: Connection, collection: str, terms: Iterable[str], allow_empty: bool) -> None:
    """Refuse a term that cannot be read and, unless `allow_empty`, one that finds nothing."""
    corpus = whole_collection(connection, collection)
    for term in dict.fromkeys(terms):
        can_be_wrong = not term.strip() or ":" in term or any(map(names_a_synset, term.split(" -")))
        if topic_named_by(term) is not None or (allow_empty and not can_be_wrong):
            continue
        if not resolve_term(corpus, term).scores and not allow_empty:
            close = resolve_with_spelling(corpus, term).term.did_you_mean
            hint = f"Did you mean {close!r}?" if close else "Check its spelling."
            raise SemgraphError(
                f"The term {term!r} finds no document in {collection!r}, so nothing was changed. {hint} "
                "To keep it for documents that come later, add --allow-empty."
            )


def save_topics(
    connection: Connection, collection: str, define: Callable[[TopicTree], Sequence[Definition]]
) -> tuple[TopicTree, TopicTree]:
    """Save what `define` makes of the stored topics, and match it. Returns the topics before and after."""

    def save(run: Run) -> tuple[TopicTree, TopicTree]:
        old = read_tree(run, collection)
        new = _with_topics(old, define(old))
        changed = [topic for name, topic in new.topics.items() if topic != old.topics.get(name)]
        left = {parent for topic in changed if topic.name in old.topics for parent in old.topics[topic.name].parents}
        rows = [vars(topic) for topic in changed]
        run("topics/save", collection=collection, topics=rows)
        run("topics/link_parents", collection=collection, topics=rows)
        outdate(run, collection, left.union(topic.name for topic in changed))
        return old, new

    trees = writing_topics(connection, collection, save)
    refresh_topics(connection, collection)
    return trees


def remove_topics(connection: Connection, collection: str, names: list[str] | None, below: bool, yes: bool) -> int:
    """Remove some topics, or all if `names` is None. `below` takes those that would be left with no parent too."""

    def remove(agreed: int, run: Run) -> int:
        tree = read_tree(run, collection)
        going = _going(tree, names, below)
        if not yes and sum(topic.marks for topic in going) > agreed:
            raise SemgraphError("Marks were added while this command ran, so nothing was removed. Run it again.")
        outdate(run, collection, {parent for topic in going for parent in topic.parents})
        run("topics/remove", collection=collection, names=[topic.name for topic in going])
        return len(going)

    going = _going(connection.reading(partial(read_tree, collection=collection)), names, below)
    if (marks := sum(topic.marks for topic in going)) and not yes:
        marked = listed([repr(topic.name) for topic in going if topic.marks], _NAMES_SHOWN)
        loss = f"{marked} would lose {counted(marks, 'mark')}"
        if not consent.agrees(f"{loss}, which cannot be undone. Remove?"):
            raise SemgraphError(f"Nothing was removed, because {loss}. To go ahead, add --yes.")
    removed = writing_topics(connection, collection, partial(remove, marks))
    refresh_topics(connection, collection)
    return removed


def _going(tree: TopicTree, names: list[str] | None, below: bool) -> list[Definition]:
    going = set(tree.topics) if names is None else {tree.find(name).name for name in names}
    for name in reversed(tree.order) if below else ():
        if (parents := tree.topics[name].parents) and going.issuperset(parents):
            going.add(name)
    for topic in tree.topics.values():
        if topic.name not in going and (needed := going.intersection(tree.named_in([*topic.terms, *topic.without]))):
            terms = listed([repr(name) for name in sorted(needed)], _NAMES_SHOWN)
            raise SemgraphError(
                f"The topic {topic.name!r} has {terms} among its terms, so nothing was removed. "
                "Remove that topic too, or define it anew with `semgraph topic add --replace`."
            )
    return [tree.topics[name] for name in sorted(going)]


def _with_topics(old: TopicTree, given: Sequence[Definition]) -> TopicTree:
    """The tree with these topics in it, and every topic that they refer to under its stored name."""
    named = [replace(topic, name=(old.get(topic.name) or topic).name) for topic in map(_with_checked_name, given)]
    draft = TopicTree(old.collection, {**old.topics, **{topic.name: replace(topic, parents=[]) for topic in named}})

    def settled(terms: list[str]) -> list[str]:
        names = map(topic_named_by, terms)
        whole = (
            tidy(term) if name is None else f"topic:{draft.find(name).name}"
            for term, name in zip(terms, names, strict=True)
        )
        return list(dict.fromkeys(whole))

    topics = dict(old.topics)
    for topic in named:
        topics[topic.name] = replace(
            topic,
            terms=settled(topic.terms),
            without=settled(topic.without),
            phrases=list(dict.fromkeys(topic.phrases)),
            parents=sorted({draft.find(parent).name for parent in topic.parents}),
        )
    new = TopicTree(old.collection, topics)
    new.order  # noqa: B018  (a circle raises)
    return new


def _with_checked_name(topic: Definition) -> Definition:
    name = tidy(topic.name)
    if not name or len(name) > _LONGEST_NAME or any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name):
        raise UsageError(
            f"A topic's name must be 1 to {_LONGEST_NAME} printable characters, and {name[:40]!r} is not. "
            "Choose another."
        )
    return replace(topic, name=name)
