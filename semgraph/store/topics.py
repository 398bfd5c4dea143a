"""The client's face for the user's own topics."""

from collections.abc import Iterable, Iterator
from functools import partial

from semgraph.choices import row_limit
from semgraph.errors import UsageError
from semgraph.graph.collections import check_name
from semgraph.graph.topics import editing, summaries
from semgraph.graph.topics.tree import read_tree
from semgraph.loaders.taxonomies.definitions import Definition
from semgraph.results import Results, Suggestion, TopicDetails, TopicImport, TopicSummary
from semgraph.store.base import PathLike, StoreBase, strings
from semgraph.store.marking import Marking


class Topic(Marking):
    """One of a collection's topics. It asks the store each time, so it is never out of date.

    Attributes:
        name: Its name. `topic:NAME` is its term in a search.
        collection: Its collection.
    """

    name: str
    collection: str

    def __init__(self, store: StoreBase, collection: str, name: str) -> None:
        self._store, self.collection, self.name = store, collection, name

    def __repr__(self) -> str:
        return f"<Topic {self.name!r} of {self.collection!r}>"

    def __str__(self) -> str:
        return f"topic:{self.name}"

    @property
    def documents(self) -> int:
        """How many documents match it now."""
        return self._summary().documents

    @property
    def terms(self) -> list[str]:
        """Its terms."""
        return self._summary().terms

    @property
    def without(self) -> list[str]:
        """The terms that keep a document out of it."""
        return self._summary().without

    def replace_term(self, old: str, new: str | None) -> None:
        """Change one of its terms or exclusions, and leave all else as it is.

        Args:
            old: The term, as `terms` or `without` has it.
            new: What takes its place, such as a part's `switched`. None takes the term out.

        Example:
            store.topics.add("pets", "dog", "cat").replace_term("dog", "dog -puppy")
        """
        editing.replace_term(self._store.location.ready(), self.collection, self.name, old, new)

    def suggest(self, limit: int = 10) -> Results[Suggestion]:
        """Offer words of the collection that might belong in the topic.

        Args:
            limit: The most words.

        Returns:
            The words, likeliest first. Each would bring in documents that the topic lacks.

        Example:
            for word in store.topics.add("pets", "dog").suggest(3):
                print(word.term, word.documents, word.example)
        """
        from semgraph.graph.topics.suggesting import suggest

        return suggest(self._store._reading(self.collection)[0], self.collection, self.name, row_limit(limit))

    def _summary(self) -> TopicSummary:
        return summaries.summarise(self._store.location.ready(), self.collection, self.name)[0]


class Topics:
    """A store's topics, as `store.topics`. Each belongs to one collection, and names ignore letter case."""

    def __init__(self, store: StoreBase) -> None:
        self._store = store

    def __getitem__(self, name: str) -> Topic:
        return self.get(name)

    def __iter__(self) -> Iterator[Topic]:
        return (Topic(self._store, self._store.collection, topic.name) for topic in self.list())

    def __contains__(self, name: str) -> bool:
        tree = self._store.location.ready().reading(partial(read_tree, collection=self._store.collection))
        return tree.get(name) is not None

    def add(
        self,
        name: str,
        *terms: str | Iterable[str],
        without: str | Iterable[str] = (),
        parent: str | Iterable[str] | None = None,
        definition: str = "",
        replace: bool = False,
        allow_empty: bool = False,
        collection: str | None = None,
    ) -> Topic:
        """Make a topic, or add to the one of this name.

        Args:
            name: Its name.
            *terms: Terms as `search` takes them, one by one or in lists. One of them is enough for a document to match.
                A topic with none gathers the topics below it.
            without: A document that matches this term, or any of these, stays out.
            parent: The topic, or topics, that it is part of.
            definition: What it is meant to cover, for people to read.
            replace: Drop the terms, exclusions and parents that it had. Its marks stay.
            allow_empty: Accept a term that finds no document yet.
            collection: The collection, if not the store's own.

        Returns:
            The topic.

        Example:
            print(store.topics.add("pets", "dog", "cat").documents)
        """
        connection = self._store.location.ready() if allow_empty else self._store._reading(collection)[0]
        given = Definition(name, strings(terms), strings([without]), [], strings([parent or ()]), definition)
        collection = self._collection(collection)
        return Topic(self._store, collection, editing.add_topic(connection, collection, given, replace, allow_empty))

    def get(self, name: str, *, collection: str | None = None) -> Topic:
        """Find a topic. `store.topics[name]` does the same.

        Args:
            name: Its name, or a path that ends with it, such as "Sport > Other".
            collection: The collection, if not the store's own.

        Returns:
            The topic.

        Example:
            store.topics.add("pets", "dog")
            print(store.topics.get("pets").terms)
        """
        tree = self._store.location.ready().reading(partial(read_tree, collection=self._collection(collection)))
        return Topic(self._store, tree.collection, tree.find(name).name)

    def list(self, name: str | None = None, *, collection: str | None = None) -> Results[TopicSummary]:
        """List the topics with their counts.

        Args:
            name: Only this topic and those below it.
            collection: The collection, if not the store's own.

        Returns:
            An outline: each topic once, followed by those below it.

        Example:
            store.topics.add("pets", "dog", "cat")
            for topic in store.topics.list():
                print("  " * topic.depth, topic.name, topic.documents)
        """
        return summaries.summarise(self._store.location.ready(), self._collection(collection), name)

    def show(self, name: str, *, collection: str | None = None) -> TopicDetails:
        """Describe a topic.

        Args:
            name: Its name.
            collection: The collection, if not the store's own.

        Returns:
            Its definition and count, what each term took in, and the topics below it.

        Example:
            store.topics.add("pets", "dog")
            print([part.word for part in store.topics.show("pets").readings[0].parts])
        """
        return summaries.describe(self._store.location.ready(), self._collection(collection), name)

    def remove(
        self,
        *names: str | Iterable[str],
        below: bool = False,
        everything: bool = False,
        yes: bool = False,
        collection: str | None = None,
    ) -> int:
        """Remove topics, with their marks. The documents stay, and so do the topics below them.

        Args:
            *names: Their names, one by one or in lists. If one is unknown, nothing is removed.
            below: Remove the topics below them too, except those that have another parent.
            everything: Remove all of the collection's topics.
            yes: Do not ask before marks are lost. With no terminal, that needs it.
            collection: The collection, if not the store's own.

        Returns:
            How many topics were removed.

        Example:
            store.topics.add("drafts", "dog")
            store.topics.remove("drafts")
        """
        if bool(given := strings(names)) == everything:
            raise UsageError("Give either the names of the topics to remove, or --everything.")
        connection = self._store.location.ready()
        return editing.remove_topics(connection, self._collection(collection), given or None, below, yes)

    def export(self, file: PathLike, *, overwrite: bool = False, collection: str | None = None) -> int:
        """Write the topics as a table that can be edited and imported again. Marks are not in it.

        Args:
            file: A .csv or .xlsx file.
            overwrite: Replace the file if it exists.
            collection: The collection, if not the store's own.

        Returns:
            How many topics were written.

        Example:
            store.topics.add("pets", "dog")
            store.topics.export("topics.csv", overwrite=True)
        """
        from semgraph.graph.topics.exchange import export_topics

        return export_topics(self._store.location.ready(), self._collection(collection), file, overwrite)

    def import_(self, file: PathLike, *, parent: str | None = None, collection: str | None = None) -> TopicImport:
        """Read topics from a file. If any of it is damaged, nothing changes.

        Args:
            file: A table with a name column, a list of `A > B > C` paths, SKOS as Turtle or RDF/XML, or OBO.
            parent: A topic to put the file's top topics below. It is made if need be.
            collection: The collection, if not the store's own.

        Returns:
            How many topics were added and changed.

        Example:
            store.topics.add("pets", "dog")
            store.topics.export("topics.csv", overwrite=True)
            print(store.topics.import_("topics.csv").unchanged)
        """
        from semgraph.graph.topics.exchange import import_topics
        from semgraph.loaders.taxonomies.topic_files import read_taxonomy

        collection, taxonomy = self._collection(collection), read_taxonomy(file)
        return import_topics(self._store.location.ready(create=True), collection, taxonomy, parent)

    def _collection(self, collection: str | None) -> str:
        return check_name(self._store._name(collection))


class OwnTopics(StoreBase):
    @property
    def topics(self) -> Topics:
        """The user's own topics."""
        return Topics(self)
