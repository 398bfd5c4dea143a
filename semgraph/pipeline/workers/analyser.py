"""What workers need of an annotator."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from semgraph.pipeline.annotation import Annotation
from semgraph.vectors.resources import Resources
from semgraph.vectors.sense_space import SenseSpace


class Analyser(Protocol):
    settings: dict[str, Any]
    resources: Resources
    space: SenseSpace

    def analyse_batch(self, texts: Sequence[str]) -> list[Annotation]: ...

    @staticmethod
    def rebuild(settings: Mapping[str, Any]) -> "Analyser": ...
