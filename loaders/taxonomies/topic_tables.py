"""Topics as a table with a header, or as a list of `A > B > C` paths."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from semgraph.loaders.documents.csv_rows import SEPARATORS
from semgraph.loaders.documents.limits import NoTextColumn, Unreadable
from semgraph.loaders.documents.roles import Fields
from semgraph.loaders.documents.rows import Row
from semgraph.loaders.documents.values import as_name

from .definitions import Definition, tidy, topic_key
from .entries import Entry, TopicFile, add_path, definitions_of, is_catch_all

COLUMNS = ["name", "terms", "without", "parent", "phrases", "definition"]
NO_HEADER = "It has no column called name. Give it a header such as name, terms, parent, or write A > B > C paths."

_NAME_HEADINGS = [
    *("name", "label", "preflabel", "preferred label", "preferredlabel", "topic", "topic name", "category name"),
    *("category_name", "path", "tier 1", "level 1", "tier1", "level1", "category", "concept", "title", "term"),
]
_HEADINGS = {  # of the other columns, in lower case and with only their letters
    "id": r"(unique|topic|category|concept|class|term)?(id|code|uri)|notation",
    "parent": r"(parent|broader)(s|id|ids|code|name|topic|category|term|concept|uri)?",
    "terms": r"(search)?(terms?|keywords?)",
    "without": r"without|exclude|exclusions?",
    "synonyms": r"synonyms?|alias(es)?|alt(ernative)?(labels?|names?)",
    "phrases": r"phrases",
    "definition": r"definitions?|description|scopenote",
}
_TIER = re.compile(r"(tier|level)[ _]?\d+|(sub[ -_]?)*(category|topic)", re.IGNORECASE)
_ITEM = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[;|\n,]|$)|([^;|\n]+)')
_GUARD = re.compile(r"(?:^|(?<=[;\t\n]))'(?=[\s\"]*[=+\-@＝＋－＠])")  # what `write_csv` puts before a formula
_STEP = re.compile(r"\s*[>›»]\s*")
_NUMBERED = re.compile(r"^\d+ - ")


class _Line(NamedTuple):
    place: str
    cells: dict[str, str]  # by what its column is for
    tiers: list[str]


def table_topics(read: Callable[[Fields], Iterator[Row]]) -> TopicFile | None:
    """The topics in the rows that `read` gives, or None if it finds no header."""
    for heading in _NAME_HEADINGS:
        try:
            rows = read(Fields(text=heading))
            first = next(rows, None)
        except Unreadable:
            continue
        if first is None:
            raise Unreadable("It has a header and no topics. Add a row for each.")
        if not isinstance(first[1], NoTextColumn):  # a sheet with no such column
            return _taxonomy(list(_lines(chain([first], rows), heading)))
    return None


def is_list_of_paths(text: str) -> bool:
    """Whether it has no header, but paths or bare names from its first line on."""
    lines = [line for line in text[:10_000].split("\n") if line.strip() and not line.startswith("#")][:20]
    if not lines or topic_key(lines[0].strip('"')) in _NAME_HEADINGS:
        return False
    for separator in SEPARATORS:
        widths = [len(cells) for cells in csv.reader(lines, delimiter=separator)]
        has_heading = any(topic_key(cell) in _NAME_HEADINGS for cell in chain(*csv.reader(lines, delimiter=separator)))
        is_even = min(widths) == max(widths) and not _STEP.search(lines[0]) and len(lines) > 1
        if max(widths) > 1 and (has_heading or is_even):
            return False
    return True


def path_topics(text: str) -> TopicFile:
    entries: dict[str, Entry] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if (line := line.strip(f" {SEPARATORS}")) and not line.startswith("#"):
            path = next(csv.reader([line]))[0] if line[0] == line[-1] == '"' else line
            add_path(entries, _steps(_NUMBERED.sub("", path), f"line {number}"))
    return TopicFile(definitions_of(entries))


def table_row(topic: Definition) -> list[str]:
    """A topic's cells under `COLUMNS`, as `table_topics` reads them back."""
    lists = [topic.terms, topic.without, topic.parents, topic.phrases]
    cells = [_cell(items) for items in lists]
    if not (topic.terms or topic.phrases):
        cells[-1] = "(none)"  # or its name would be matched
    return [topic.name, *cells, topic.definition]


def _cell(items: list[str]) -> str:
    return "; ".join('"{}"'.format(item.replace('"', '""')) if re.search('[;|,"]', item) else item for item in items)


def _items(cell: str, at_commas: bool = False) -> list[str]:
    """Semicolons, bars and line breaks part a cell's items. So may commas, if it has none of those."""
    if at_commas and not re.search(r"[;|\n]", cell):
        items = next(csv.reader([cell], skipinitialspace=True), [])
    else:
        items = [quoted.replace('""', '"') or plain for quoted, plain in _ITEM.findall(cell)]
    return list(filter(None, map(tidy, items)))


def _steps(path: str, place: str) -> list[str]:
    if not all(steps := _STEP.split(path.strip())):
        raise Unreadable(f"In {place}, the path {path[:80]!r} has an empty step. Fill it in, or take out a >.")
    return steps


def _lines(rows: Iterable[Row], name_heading: str) -> Iterator[_Line]:
    for place, row in rows:
        if isinstance(row, NoTextColumn):  # another sheet
            continue
        if isinstance(row, Unreadable):
            reason = str(row) if row.read_error else "The row has no name. Give it one, or delete it."
            raise Unreadable(f"In {place}: {reason}")
        values = {heading.casefold(): _GUARD.sub("", as_name(value) or "") for heading, value in row.items()}
        cells = {"name": values[name_heading]}
        for heading, value in values.items():
            letters = re.sub(r"[\W_]", "", heading)
            for role in (role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, letters)):
                if heading != name_heading:
                    cells.setdefault(role, value)
        yield _Line(place, cells, [value for heading, value in values.items() if _TIER.fullmatch(heading)])


def _taxonomy(lines: list[_Line]) -> TopicFile:
    columns = set().union(*(line.cells for line in lines))
    entries: dict[str, Entry] = {}
    if "parent" in columns:
        _add_linked(entries, lines)
    else:
        path: list[str] = []
        for line in lines:
            path = _path(line, path)
            _fill(add_path(entries, path), line.cells)
    complete = {"parents" if column == "parent" else column for column in columns} if "terms" in columns else ()
    return TopicFile(definitions_of(entries), frozenset(complete))


def _path(line: _Line, previous: list[str]) -> list[str]:
    """A row's path. In an outline, the tiers that it leaves blank are those of the row above."""
    name, tiers = line.cells["name"], list(line.tiers)
    while tiers and not tiers[-1]:
        tiers.pop()
    tiers = [tier or (previous[at] if at < len(previous) else "") for at, tier in enumerate(tiers)]
    steps = [*tiers, name] if name and name not in tiers else tiers
    if not steps or not all(steps):
        raise Unreadable(f"In {line.place}, a name is missing. Fill it in, or delete the row.")
    return [step for part in steps for step in _steps(part, line.place)]


def _add_linked(entries: dict[str, Entry], lines: list[_Line]) -> None:
    """Rows that name their parents, by id or by name. Without ids, a name may come again to give another parent."""
    ids: list[str] = []
    by_name: dict[str, list[str]] = {}
    for place, cells, _ in lines:
        if not (name := cells["name"]):
            raise Unreadable(f"In {place}, the name is missing. Fill it in, or delete the row.")
        namesakes = by_name.setdefault(topic_key(name), [])
        terms = _items(cells.get("terms", ""), at_commas=True)
        same = (id for id in namesakes if not is_catch_all(name) and terms in ([], entries[id].terms))
        id = cells.get("id") or next(same, f"\0{place}")
        if topic_key(entries.setdefault(id, Entry(name)).name) != topic_key(name):
            raise Unreadable(f"In {place}, {name!r} has the id of {entries[id].name!r}. Give each an id of its own.")
        _fill(entries[id], cells)
        ids.append(id)
        if id not in namesakes:
            namesakes.append(id)
    for id, (place, cells, _) in zip(ids, lines, strict=True):
        whole = cells.get("parent", "")
        is_one = whole in entries or topic_key(whole) in by_name
        for parent in [whole] if is_one else _items(whole, at_commas=_are_known(whole, entries, by_name)):
            fitting = [parent] if parent in entries else by_name.get(topic_key(parent), [parent])
            if len(fitting := [each for each in fitting if each != id] or fitting) > 1:
                raise Unreadable(f"In {place}, several topics are called {parent!r}. Rename one, or add an id column.")
            if not (cells.get("id") and (parent == id or (parent in ("0", "-1", "NULL") and parent not in entries))):
                entries[id].parents += fitting  # those are the ways in which databases mark a root


def _are_known(parents: str, entries: Mapping[str, Entry], by_name: Mapping[str, list[str]]) -> bool:
    return all(part.strip() in entries or topic_key(part) in by_name for part in parents.split(","))


def _fill(entry: Entry, cells: Mapping[str, str]) -> None:
    entry.terms += [term for term in _items(cells.get("terms", ""), at_commas=True) if term not in entry.terms]
    entry.without += _items(cells.get("without", ""), at_commas=True)
    entry.synonyms += _items(cells.get("synonyms", ""), at_commas=True)
    entry.definition = entry.definition or cells.get("definition", "")
    if "phrases" in cells and (cells["phrases"] or entry.terms):
        entry.phrases = [] if cells["phrases"] == "(none)" else [*_items(cells["phrases"]), *entry.synonyms]
