"""Documents, questions and people's judgements of relevance, in a folder laid out as BEIR's are."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from semgraph._util.files import user_path
from semgraph.errors import SemgraphError
from semgraph.records import Record, Skipped

from .documents import Fields, read_documents
from .text_lines import read_lines

_LAYOUT = "Give a folder with corpus.jsonl, queries.jsonl, and qrels/test.tsv or qrels.tsv."
_SEPARATOR = re.compile(r" *\t *")
_TREC_COLUMNS = 4  # the second is unused


@dataclass(frozen=True)
class JudgedSet:
    name: str
    texts: dict[str, str]  # by id, each with its title first
    questions: dict[str, str]  # by id; only those that have a relevant document
    gains: dict[str, dict[str, float]]  # by question and document; all are above 0


def read_judged_set(path: str | Path, split: str = "test") -> JudgedSet:
    """Any of the files may be gzipped. An unreadable record is refused, since the scores would be wrong."""
    folder = user_path(path)
    if not folder.is_dir():
        raise SemgraphError(f"{folder} is no folder. {_LAYOUT}")
    unsplit = ["qrels.tsv"] if split == "test" else []
    corpus = _find(folder, "corpus.jsonl")
    queries = _find(folder, f"queries.{split}.jsonl", "queries.jsonl")
    qrels = _find(folder, f"qrels/{split}.tsv", f"qrels.{split}.tsv", *unsplit)
    gains, asked = _read_gains(qrels), _read_texts(queries)
    if not gains:
        raise SemgraphError(f"{qrels} calls no document relevant. Write lines of a question, a document and a grade.")
    if missing := [id for id in gains if not asked.get(id)]:
        raise SemgraphError(f"{qrels} judges the question {missing[0]!r}, which {queries} lacks. Check --split.")
    texts = _read_texts(corpus)
    if not any(id in texts for of_question in gains.values() for id in of_question):
        raise SemgraphError(
            f"None of the documents that {qrels} names is in {corpus}. Check that they belong together."
        )
    return JudgedSet(folder.resolve().name, texts, {id: asked[id] for id in gains}, gains)


def _find(folder: Path, *names: str) -> Path:
    files = (folder / f"{name}{suffix}" for name in names for suffix in ("", ".gz"))
    if found := next(filter(Path.is_file, files), None):
        return found
    raise SemgraphError(f"{folder} has no {' or '.join(names)}. {_LAYOUT}")


def _read_texts(file: Path) -> dict[str, str]:
    texts: dict[str, str] = {}
    for record in _records(file):
        id, text = str(record.meta.get("_id", record.id)), f"{record.title or ''}\n\n{record.text}".strip()
        if texts.setdefault(id, text) != text:
            raise SemgraphError(f"{file} has two texts with the id {id!r}. Give each its own.")
    return texts


def _records(file: Path) -> Iterator[Record]:
    for record in read_documents(file, Fields()):
        if isinstance(record, Skipped):
            raise SemgraphError(f"Cannot read {record.where}. {record.reason}")
        yield record


def _read_gains(path: Path) -> dict[str, dict[str, float]]:
    """Lines of a question, a document and a grade, with or without a header, or lines in TREC's format."""
    gains: dict[str, dict[str, float]] = defaultdict(dict)
    for row, (number, line) in enumerate(read_lines(path, "judgements").items()):
        if judgement := _judgement(line):
            question, document, grade = judgement
            if grade > 0:
                gains[question][document] = grade
        elif row:
            raise SemgraphError(f"Line {number} of {path} must be a question's id, a document's id and a grade.")
        elif "query-id" in line.lower() and not line.lower().strip('"').startswith("query-id"):
            raise SemgraphError(f"The columns of {path} must be in the order query-id, corpus-id, score.")
    return dict(gains)


def _judgement(line: str) -> tuple[str, str, float] | None:
    cells = [cell.strip('"') for cell in (_SEPARATOR.split(line) if "\t" in line else line.split())]
    if len(cells) == _TREC_COLUMNS:
        del cells[1]
    try:
        question, document, grade = cells
        return (question, document, float(grade)) if math.isfinite(float(grade)) else None
    except ValueError:
        return None
