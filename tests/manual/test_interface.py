"""The Python interface is whole: its types are exported and explained, and what the last release showed still works."""

import dataclasses
import inspect
import subprocess
import sys
import types
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest
import python_reference as reference

import semgraph
from semgraph.choices import InputOptions

# All that the manual of the first release, 5dd42f8, imports or names.
RELEASED_PATHS = """
    Annotator Chain Document Mention SemgraphError SenseVectorizer Similarity Store Synset open train
    evaluation.classify.evaluate_classify evaluation.cluster.evaluate_cluster
    evaluation.features.make_features evaluation.labelled.read_labelled
    features.dispersion_histograms features.document_frequencies features.key_concepts features.tf_idf
    learning.classifiers learning.clustering
    loaders.documents.Fields loaders.documents.read_documents loaders.word_vectors.read_word_vectors
    server.LocalServer
    views.plots.confusion_matrix views.plots.dispersion views.plots.document_map views.plots.key_concepts
    wordnet.taxonomy.Taxonomy
""".split()  # noqa: SIM905


@pytest.mark.parametrize("path", RELEASED_PATHS)
def test_the_released_import_paths_work(path):
    assert resolve_name(f"semgraph.{path}")


def test_the_released_command_that_fits_the_models_is_there():
    assert find_spec("semgraph.training.senses.__main__")  # importing it needs PyTorch


def test_every_type_that_a_call_takes_or_returns_is_exported():
    used = {
        cls
        for name, thing in reference.public().items()
        for hint in reference.types_used(name, thing)
        for cls in reference.classes_in(hint)
    }
    assert {semgraph.Hit, semgraph.Match, semgraph.Fields, semgraph.Plot, semgraph.ClassifyScore} <= used
    assert sorted(cls.__name__ for cls in used if getattr(semgraph, cls.__name__, None) is not cls) == []


def test_every_call_explains_its_parameters_and_result_and_has_an_example():
    faults = []
    for call in reference.calls():
        names = [parameter.name for parameter in call.parameters]
        faults += [f"{call.name}: Args lacks {name}" for name in names if name not in call.doc.entries]
        faults += [f"{call.name}: takes no {name}" for name in call.doc.entries if name not in names]
        if call.result is not types.NoneType and not call.doc.returns:
            faults.append(f"{call.name}: no Returns")
        if not (call.doc.about and call.doc.example):
            faults.append(f"{call.name}: no summary or no Example")
    assert faults == []


def test_every_field_is_explained():
    classes = [thing for thing in reference.public().values() if inspect.isclass(thing) and reference.is_data(thing)]
    unexplained = [
        f"{cls.__name__}.{name}"
        for cls in classes
        for name in reference.attributes(cls)
        if name not in reference.meanings(cls)
    ]
    assert semgraph.Hits in classes
    assert unexplained == []


def test_a_helper_object_of_the_store_is_found():
    class Shelf:
        def add(self, name: str) -> semgraph.Hit: ...

    class Client:
        @property
        def shelf(self) -> Shelf: ...

    for thing in (Shelf, Shelf.add, Client, Client.shelf.fget):
        thing.__module__ = "semgraph.store.client"
    assert reference.types_used("Client", Client) == [Shelf]
    assert [call.name for call in reference.calls_of("Shelf", Shelf)] == ["Shelf.add"]


def test_the_input_options_are_the_attributes_of_fields():
    names = [name.removesuffix("_field") for name in InputOptions.__annotations__]
    assert sorted(names) == sorted(field.name for field in dataclasses.fields(semgraph.Fields))
    assert semgraph.Fields.of({"text_field": "answer", "format": "csv"}) == semgraph.Fields("answer", format="csv")
    with pytest.raises(TypeError, match="unexpected keyword argument 'text_feild'"):
        semgraph.open("nowhere").ingest([], text_feild="answer")


def test_importing_semgraph_loads_no_heavy_library():
    code = "import semgraph, sys; print(*{'numpy', 'neo4j', 'rich', 'typer', 'sklearn'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
