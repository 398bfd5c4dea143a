"""What workers need of an annotator."""

from collections.abc import Mapping
from typing import Any, Protocol

from semgraph.pipeline.annotation import Annotation
from semgraph.vectors.resources import Resources
from semgraph.vectors.sense_space import SenseSpace


class Analyser(Protocol):
    settings: dict[str, Any]
    resources: Resources
    space: SenseSpace

    def analyse(self, text: str) -> Annotation: ...

    @staticmethod
    def rebuild(settings: Mapping[str, Any]) -> "Analyser": ...
