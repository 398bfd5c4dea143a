"""The plain types of everything that comes out of semgraph. All in `__all__` are exported from `semgraph` too."""

from semgraph.results.counts import ConceptCount, Counts, NameCount, Quote, TermCount
from semgraph.results.explanations import BrowserLink, Candidate, Choice, Explanation
from semgraph.results.findings import (
    Cluster,
    Neighbour,
    Prediction,
    Predictions,
    SimilarChain,
    SimilarDocument,
    SimilarSynset,
)
from semgraph.results.findings import opening as opening
from semgraph.results.hits import Hit, Hits, Match, Term, TermPart, UntaggedWord, WordSense
from semgraph.results.inventories import (
    CollectionSummary,
    FieldSummary,
    FilePreview,
    ListedDocument,
    ListedDocuments,
    SourceSummary,
)
from semgraph.results.lists import Results
from semgraph.results.marks import Mark, MarkReport, UnmarkedDocument
from semgraph.results.own_topics import Suggestion, TopicDetails, TopicImport, TopicSummary
from semgraph.results.reports import IngestReport, Problems
from semgraph.results.retrieved import Passage, RetrievedPassages, SummarySentence
from semgraph.results.statuses import SpaceStatus, Status

__all__ = [
    "BrowserLink",
    "Candidate",
    "Choice",
    "Cluster",
    "CollectionSummary",
    "ConceptCount",
    "Counts",
    "Explanation",
    "FieldSummary",
    "FilePreview",
    "Hit",
    "Hits",
    "IngestReport",
    "ListedDocument",
    "ListedDocuments",
    "Mark",
    "MarkReport",
    "Match",
    "NameCount",
    "Neighbour",
    "Passage",
    "Prediction",
    "Predictions",
    "Problems",
    "Quote",
    "Results",
    "RetrievedPassages",
    "SimilarChain",
    "SimilarDocument",
    "SimilarSynset",
    "SourceSummary",
    "SpaceStatus",
    "Status",
    "Suggestion",
    "SummarySentence",
    "Term",
    "TermCount",
    "TermPart",
    "TopicDetails",
    "TopicImport",
    "TopicSummary",
    "UnmarkedDocument",
    "UntaggedWord",
    "WordSense",
]
