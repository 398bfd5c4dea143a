from pathlib import Path

import pytest

from semgraph.loaders.uploads import Choices, as_uploads, find_namesakes, look_at, plan_files, upload_name
from semgraph.results import FilePreview, SourceSummary


def uploads(*names):
    return as_uploads({Path(str(number)): name for number, name in enumerate(names)})


@pytest.mark.parametrize(
    ("given", "name"),
    [("/../a//./b.txt", "a/b.txt"), ("..", "file"), (".a.txt", ".a.txt"), ("a/.git/b", None), ("a/Thumbs.db", None)],
)
def test_a_path_is_tidied_and_what_a_folder_hides_is_left_out(given, name):
    assert upload_name(given) == name


def test_ids_are_paths_below_the_folder_that_holds_everything():
    assert [each.id for each in uploads("x/b.txt", "x/a/b.txt")] == ["a/b.txt", "b.txt"]
    assert [each.id for each in uploads("x/b.txt", "y/b.txt")] == ["x/b.txt", "y/b.txt"]
    assert [each.id for each in uploads("b.txt")] == ["b.txt"]


@pytest.mark.parametrize(
    ("again", "ids"),
    [("more", ["A.txt", "a.txt", "B.txt", "c.txt"]), ("different", ["A (2).txt", "a.txt", "b (2).txt", "c (2).txt"])],
)
def test_a_namesake_in_any_case_is_updated_or_kept_apart(again, ids):
    given = uploads("x/A.txt", "x/a.txt", "x/b.txt", "x/c.txt")
    sources = [SourceSummary(source, None, 1) for source in ("upload:x/A.txt", "upload:y/a.txt", "/home/x/c.txt")]
    namesakes = find_namesakes(given, sources, awaited=["x/B.txt"])
    files = look_at(given, namesakes, lambda _: Choices("", "", "", ""), lambda *_, **__: FilePreview(is_table=False))
    assert [(file.name, file.id) for file in plan_files(files, namesakes, again)] == [(f"x/{id}", id) for id in ids]
