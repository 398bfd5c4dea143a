"""The files that a Browser takes: the style, the guide, and the saved queries as favourites."""

import json
import re
import zipfile
from html import escape
from pathlib import Path
from string import Template

from semgraph.cypher.saved_queries import SavedQuery, literal, saved_queries
from semgraph.errors import SemgraphError

STYLE, GUIDE, FAVOURITES = "semgraph.grass", "semgraph-guide.html", "semgraph-queries.zip"

_FOLDER = Path(__file__).parent
# Left to itself, the Browser adds every edge between the nodes of a result, and a hundred nodes on a double click.
_CONFIG = "autoComplete: false, maxNeighbours: 10"
_SLIDE = """<slide class="row-fluid">
<div class="col-sm-3"><h3>{name}</h3><p class="lead">{question}</p>{values}</div>
<div class="col-sm-9"><figure><pre class="pre-scrollable code runnable">{cypher}</pre></figure></div>
</slide>"""


def write_files(folder: Path, served_at: str = "", overwrite: bool = False) -> list[Path]:
    """Write the three files into a folder. `served_at` is the folder's address, for the guide's link."""
    files = [folder / name for name in (STYLE, GUIDE, FAVOURITES)]
    if not overwrite and any(file.exists() for file in files):
        raise SemgraphError(f"{folder} has these files already. Name a new folder, or replace them with --overwrite.")
    folder.mkdir(parents=True, exist_ok=True)
    queries = sorted(saved_queries().values(), key=lambda query: not query.draws)
    (folder / STYLE).write_bytes((_FOLDER / "style.grass").read_bytes())
    guide = Template((_FOLDER / "guide.html").read_text(encoding="utf-8"))
    slides = "\n".join(map(_slide, queries))
    (folder / GUIDE).write_text(guide.substitute(slides=slides, queries=served_at + FAVOURITES), encoding="utf-8")
    with zipfile.ZipFile(folder / FAVOURITES, "w") as archive:
        for query in queries:
            # The Browser names a favourite after its first comment.
            archive.writestr(f"semgraph/{query.name}.cypher", f"// {query.name}: {query.question}\n{query.filled()}")
    return files


def connect_commands(served_at: str) -> str:
    """What a Browser runs on connecting. Each command leaves a frame above those before it.

    A command that fetches something ends when it may. So only the guide is fetched, and its frame comes last.
    """
    rules = re.findall(r"(\S+) \{\n(.*?)\n\}", (_FOLDER / "style.grass").read_text(encoding="utf-8"), re.DOTALL)
    style = {selector: dict(re.findall(r'([\w-]+): "?(.*?)"?;', body)) for selector, body in rules}
    return f"style {json.dumps(style)}; config {_CONFIG}; play {served_at}{GUIDE}"


def _slide(query: SavedQuery) -> str:
    values = "".join(
        f"<p><code>{escape(literal(value))}</code> {escape(query.meanings[name])}</p>"
        for name, value in query.defaults.items()
        if f"${name}" in query.cypher
    )
    return _SLIDE.format(name=query.name, question=escape(query.question), values=values, cypher=escape(query.filled()))
