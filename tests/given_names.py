"""An annotator that finds exactly the names of a list, so that tests of the store do not depend on the model."""

import re
from dataclasses import replace

import numpy as np
import pytest

from semgraph.pipeline.annotator import Annotator
from semgraph.senses.names.arrays import NO_SYNSET, Names
from semgraph.senses.names.classes import NameClass

PERSON = NameClass.PERSON, "person.n.01"
NAMES = {
    **dict.fromkeys(["Gwen Okoro", "gwen okoro", "Ike Okoro", "Okoro"], PERSON),
    "Quillon Ltd": (NameClass.ORGANISATION, "organization.n.01"),
    "Quillon": (NameClass.ORGANISATION, "company.n.01"),
    "Harbour Rescue Trust": (NameClass.ORGANISATION, "charity.n.01"),
    "HRT": (NameClass.ORGANISATION, "organization.n.01"),
    "Lisbon": (NameClass.PLACE, "lisbon.n.01"),
    **dict.fromkeys(["UK", "Britain"], (NameClass.PLACE, "united_kingdom.n.01")),
    "Zarnfest": (NameClass.OTHER, None),
}


@pytest.fixture
def given_names(monkeypatch):
    analyse_batch = Annotator.analyse_batch

    def with_names(self, text, found):
        rows = [
            (*match.span(), 0, name_class, self.wordnet.find(kind) if kind else NO_SYNSET, row)
            for row, match in enumerate(re.finditer("|".join(NAMES), text))
            for name_class, kind in [NAMES[match[0]]]
        ]
        return replace(found, names=Names(*np.array(rows, np.int64).reshape(-1, 6).T))

    def analyse_with_names(self, texts):
        return [with_names(self, text, found) for text, found in zip(texts, analyse_batch(self, texts), strict=True)]

    monkeypatch.setattr(Annotator, "analyse_batch", analyse_with_names)
