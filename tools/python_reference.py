"""Find semgraph's public calls and types, and write docs/python.md from their signatures and docstrings.

Nothing is listed here by hand but the classes whose every method is public. The rest is found: what `semgraph`
exports, what the manual imports, the helper objects that a store hands out, and the types that all those use.
"""

import ast
import dataclasses
import inspect
import re
import sys
import textwrap
import types
import typing
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from pkgutil import resolve_name

import semgraph

ROOT = Path(__file__).parents[1]
WHOLLY_PUBLIC = ("Annotator", "SenseVectorizer", "Similarity")  # and every class of semgraph.store
FIRST = ("open", "Store", *WHOLLY_PUBLIC, "train")
INTRODUCTION = """# Python

Each command on a store is a method of the same name. Faults that you can put right raise `semgraph.SemgraphError`.
Offsets count code points, so `text[start:end]` is the word as written. Every [type](#results) can be imported from
`semgraph`. `python tools/make_references.py` writes this page from the docstrings.

The examples run after `semgraph demo` and these lines. Those that name a file to read need one of your own.

```python
import semgraph

store = semgraph.open(collection="demo")
```
"""


@dataclasses.dataclass
class Docstring:
    """The parts of a Google-style docstring."""

    about: str
    entries: dict[str, str]  # under Args or Attributes
    returns: str
    example: str

    @classmethod
    def of(cls, thing):
        about, *parts = re.split(
            r"^(Args|Attributes|Returns|Example):$", inspect.cleandoc(thing.__doc__ or ""), flags=re.M
        )
        sections = {name: textwrap.dedent(body).strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
        listed = "\n".join(sections.get(name, "") for name in ("Args", "Attributes"))
        entries = {name: one_line(text) for name, text in re.findall(r"^\**(\w+): (.*(?:\n +.*)*)", listed, re.M)}
        return cls(about.strip(), entries, one_line(sections.get("Returns", "")), sections.get("Example", ""))


@dataclasses.dataclass
class Call:
    """A function, a method or a constructor."""

    name: str  # as the page heads it
    function: types.FunctionType
    doc: Docstring

    @property
    def parameters(self):
        return [each for each in inspect.signature(self.function).parameters.values() if each.name != "self"]

    @property
    def result(self):
        return hints(self.function).get("return", types.NoneType)


def one_line(text):
    return " ".join(text.split())


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("semgraph.")


@cache
def names_for_types(module):
    """A module's names, with those that it imports for type checkers alone."""
    names = dict(vars(sys.modules[module]))
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            for statement in node.body:
                with suppress(ImportError):  # _typeshed exists for type checkers alone
                    exec(ast.unparse(statement), names)
    return names


def hints(thing):
    names = {}
    for owner in filter(is_ours, reversed(getattr(thing, "__mro__", [thing]))):
        names |= names_for_types(owner.__module__)
    return typing.get_type_hints(thing, localns=names)


def classes_in(hint):
    """semgraph's own classes in a type, however deep."""
    for part in hint if isinstance(hint, list) else [typing.get_origin(hint) or hint]:
        if inspect.isclass(part) and is_ours(part):
            yield part
    for argument in typing.get_args(hint):
        yield from classes_in(argument)


def members(cls):
    """What a class and its bases in semgraph define, less what is private. A store's mixins come in their order."""
    own = (item for owner in filter(is_ours, cls.__mro__) for item in vars(owner).items())
    return {name: inspect.getattr_static(cls, name) for name, _ in own if not name.startswith("_")}


def attributes(cls):
    """The type of each of a class's fields and properties."""
    found = {name: hint for name, hint in hints(cls).items() if not name.startswith("_")}
    for name, member in members(cls).items():
        if isinstance(member, property | cached_property):
            found[name] = hints(member.fget if isinstance(member, property) else member.func).get("return")
    return found


def meanings(cls):
    """What the docstrings of a class and its bases say of its attributes."""
    if typing.is_typeddict(cls) and not Docstring.of(cls).entries:
        return {name: typing.get_args(hint)[1].text for name, hint in cls.__annotations__.items()}
    found = {name: member.__doc__ for name, member in members(cls).items() if name in attributes(cls)}
    found = {name: one_line(text) for name, text in found.items() if text and name not in hints(cls)}
    for owner in filter(is_ours, reversed(cls.__mro__)):
        found |= Docstring.of(owner).entries
    return found


def is_client(cls):
    return cls.__module__.startswith("semgraph.store")


def is_data(cls):
    return dataclasses.is_dataclass(cls) or typing.is_typeddict(cls) or issubclass(cls, list)


def calls_of(name, thing):
    """A function, or a class's constructor and methods. Outside the wholly public classes, those with an example."""
    doc = Docstring.of(thing)
    if inspect.isfunction(thing):
        return [Call(name, thing, doc)]
    is_public = is_client(thing) or name in WHOLLY_PUBLIC
    is_made_by_users = not is_client(thing) and (is_public or doc.example)
    calls = [Call(name, thing.__init__, doc)] if is_made_by_users else []
    for method, member in members(thing).items():
        function = member.__func__ if isinstance(member, staticmethod) else member
        if not inspect.isfunction(function) or not is_ours(function):
            continue
        function = inspect.unwrap(function)  # scikit-learn wraps `transform`
        if is_public or (method in vars(thing) and Docstring.of(function).example):
            calls.append(Call(f"{name.rpartition('.')[2]}.{method}", function, Docstring.of(function)))
    return calls


def import_paths(text):
    """The dotted paths that a page imports or mentions, such as `semgraph.views.plots`."""
    imports = re.findall(r"^from (semgraph[\w.]*) import ([\w, ]+)", text, re.M)
    paths = [f"{module}.{name.strip()}" for module, names in imports for name in names.split(",")]
    return paths + re.findall(r"`(semgraph(?:\.\w+)+)`", text)


def imported_by_the_manual():
    """The classes and functions that the manual reaches by a longer path than `semgraph.NAME`, by that path."""
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    texts = (page.read_text(encoding="utf-8") for page in pages if page.name not in ("python.md", "development.md"))
    found = {}
    for path in sorted({path for text in texts for path in import_paths(text) if path.count(".") > 1}):
        thing = resolve_name(path)
        if not inspect.ismodule(thing):
            found[path] = thing
            continue
        for name, function in vars(thing).items():
            if inspect.isfunction(function) and function.__module__ == path and Docstring.of(function).example:
                found[f"{path}.{name}"] = function
    return found


@cache
def public():
    """Each public class and function, by the name that the page gives it."""
    exported = {name: getattr(semgraph, name) for name in dict.fromkeys([*FIRST, *sorted(semgraph.__all__)])}
    queue = [(name, thing) for name, thing in [*exported.items(), *imported_by_the_manual().items()] if is_ours(thing)]
    found = {}
    for name, thing in queue:  # which grows meanwhile
        if thing not in found.values():
            found[name] = thing
            queue += [(cls.__name__, cls) for hint in types_used(name, thing) for cls in classes_in(hint)]
    return found


def types_used(name, thing):
    """What its calls take and return, and the types of a result's fields and of a client's helper objects."""
    used = [hint for call in calls_of(name, thing) for hint in hints(call.function).values()]
    if inspect.isclass(thing) and (is_client(thing) or thing.__module__.split(".")[1] in ("records", "results")):
        used += attributes(thing).values()
        used += [row for base in vars(thing).get("__orig_bases__", ()) for row in typing.get_args(base)]
    return used


def calls():
    return [call for name, thing in public().items() for call in calls_of(name, thing)]


def type_text(hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return " | ".join(f'"{value}"' for value in arguments)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(type_text, arguments))
    if origin is typing.Unpack:
        return type_text(arguments[0])
    if isinstance(hint, list):
        return f"[{', '.join(map(type_text, hint))}]"
    name = {types.NoneType: "None", ...: "..."}.get(origin or hint) or (origin or hint).__name__
    return f"{name}[{', '.join(map(type_text, arguments))}]" if arguments and name != "PathLike" else name


def table(heads, rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def links(hint):
    return ", ".join(f"[{cls.__name__}](#{cls.__name__.lower()})" for cls in dict.fromkeys(classes_in(hint)))


def signature(call):
    def plain(parameter):
        is_value = dataclasses.is_dataclass(parameter.default)
        text = str(parameter.replace(annotation=parameter.empty))
        return f"{parameter.name}=..." if is_value else text

    words = [plain(parameter) for parameter in call.parameters]
    kinds = [parameter.kind for parameter in call.parameters]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    text = f"{call.name.rpartition('.')[2]}({', '.join(words)})"
    return textwrap.fill(text, 110, initial_indent=" " * 4, subsequent_indent=" " * 8, break_on_hyphens=False)


def call_text(call):
    parts, doc, typed = [signature(call), call.doc.about], call.doc, hints(call.function)
    rows = [(f"`{p.name}`", f"`{type_text(typed[p.name])}`", doc.entries.get(p.name, "")) for p in call.parameters]
    if rows:
        parts.append(table(["Parameter", "Type", "Meaning"], rows))
    if call.result is not types.NoneType:
        see = f" See {links(call.result)}." if links(call.result) else ""
        parts.append(f"Returns `{type_text(call.result)}`. {doc.returns}{see}")
    return [*parts, f"```python\n{doc.example}\n```"]


def entry(name, thing, level):
    """A function or a class, with its fields and its methods."""
    found, parts = calls_of(name, thing), [f"{'#' * level} {name}"]
    if found and found[0].name == name:
        parts += call_text(found.pop(0))
    else:
        parts.append(Docstring.of(thing).about)
        said = meanings(thing)
        if (is_data(thing) or is_client(thing)) and (fields := attributes(thing)):
            rows = [(f"`{field}`", f"`{type_text(hint)}`", said.get(field, "")) for field, hint in fields.items()]
            parts.append(table(["Field", "Type", "Meaning"], rows))
    for call in found:
        parts += [f"{'#' * (level + 1)} {call.name}", *call_text(call)]
    return parts


def python_page():
    main, by_path, results = [], [], []
    for name, thing in public().items():
        if "." in name:
            by_path += entry(name, thing, 3)
        elif name in FIRST or inspect.isfunction(thing) or is_client(thing):
            main += entry(name, thing, 2)
        else:
            results += entry(name, thing, 3)
    return "\n\n".join([INTRODUCTION.strip(), *main, "## Other modules", *by_path, "## Results", *results]) + "\n"
