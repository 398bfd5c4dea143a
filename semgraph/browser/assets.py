"""The files that a Browser takes: the style, the guide, and the saved queries as favourites."""

import zipfile
from html import escape
from pathlib import Path
from string import Template

from semgraph.cypher.saved_queries import SavedQuery, saved_queries
from semgraph.errors import SemgraphError

STYLE, GUIDE, FAVOURITES = "semgraph.grass", "semgraph-guide.html", "semgraph-queries.zip"

_FOLDER = Path(__file__).parent
_SLIDE = """<slide class="row-fluid">
<div class="col-sm-3"><h3>{name}</h3><p class="lead">{question}</p></div>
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


def _slide(query: SavedQuery) -> str:
    return _SLIDE.format(name=query.name, question=escape(query.question), cypher=escape(query.filled()))
