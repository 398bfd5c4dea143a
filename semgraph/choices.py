"""The options' types, values and defaults. Light enough for the command line to import at once."""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple, TypedDict, TypeVar, get_args

from semgraph.errors import UsageError

FittedMethod = Literal["context", "fast"]
Method = Literal[FittedMethod, "first", "mssa", "mssa-d", "bsd"]
ChainMethod = Literal["threads", "fllc2", "fxlc2", "flc", "f2f", "fxlc"]
RepresentationName = Literal["combined", "embedding", "mean", "counts", "tfidf", "dispersion"]
Baseline = Literal["words", "bow", "lda", "word-mean", "pv-dbow", "minilm", "nouns", "first-senses", "bsd-senses"]
Classifier = Literal["knn", "svm", "logistic", "forest", "bayes"]
Linkage = Literal["single", "average", "complete"]
ClusterMethod = Literal["kmeans", Linkage]
EmbeddingKind = Literal["synset2vec", "chains2vec", "doc2vec"]
WordMetric = Literal["avgsim", "maxsim", "globalsim"]
ContextMetric = Literal["avgsimc", "maxsimc"]
SenseMeasure = Literal["cosine", "wu-palmer", "jiang-conrath", "tversky", "zhou"]
InputFormat = Literal["txt", "md", "html", "pdf", "docx", "csv", "tsv", "xlsx", "json", "jsonl", "xml"]
FieldType = Literal["dmy", "mdy", "decimal-point", "decimal-comma", "date", "number", "text", "auto"]
ExportFormat = Literal["jsonl", "csv", "names", "graphml", "tokens"]
PlotKind = Literal["concepts", "dispersion", "map", "confusion"]
SimilarKind = Literal["documents", "chains", "synsets"]
Polarity = Literal["affirmed", "negated"]
Within = Literal["sentence"] | int
EngineName = Literal["neo4j", "local"]
EvaluationSetting = Literal["given", "raw", "text"]

FITTED_METHODS: tuple[FittedMethod, ...] = get_args(FittedMethod)
ENCODER_METHOD: FittedMethod = "context"  # the only one that runs the encoder over the text
METHODS: tuple[Method, ...] = get_args(Method)
CHAIN_METHODS: tuple[ChainMethod, ...] = get_args(ChainMethod)
REPRESENTATIONS: tuple[RepresentationName, ...] = get_args(RepresentationName)
BASELINES: tuple[Baseline, ...] = get_args(Baseline)
CLASSIFIERS: tuple[Classifier, ...] = get_args(Classifier)
LINKAGES: tuple[Linkage, ...] = get_args(Linkage)
CLUSTER_METHODS: tuple[ClusterMethod, ...] = get_args(ClusterMethod)
EMBEDDING_KINDS: tuple[EmbeddingKind, ...] = get_args(EmbeddingKind)
WORD_METRICS: tuple[WordMetric, ...] = get_args(WordMetric)
CONTEXT_METRICS: tuple[ContextMetric, ...] = get_args(ContextMetric)
SENSE_MEASURES: tuple[SenseMeasure, ...] = get_args(SenseMeasure)
INPUT_FORMATS: tuple[InputFormat, ...] = get_args(InputFormat)
FIELD_TYPES: tuple[FieldType, ...] = get_args(FieldType)
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)
PLOTS: tuple[PlotKind, ...] = get_args(PlotKind)
SIMILAR_KINDS: tuple[SimilarKind, ...] = get_args(SimilarKind)
ENGINES: tuple[EngineName, ...] = get_args(EngineName)
EVALUATION_SETTINGS: tuple[EvaluationSetting, ...] = get_args(EvaluationSetting)

CHUNK_SIZES = {"fxlc2": 2, "f2f": 4, "fxlc": 4}  # the chain methods that cut the text into chunks, and their sizes
CLASSIFY_FEATURES = ("combined", "embedding", "words", "bow")  # what each evaluation compares unless told
CLUSTER_FEATURES = ("embedding", "tfidf", "words")
ANNOTATOR_ARGUMENTS = ("method", "chains", "chain_size", "vectors", "corrections")

DEFAULT_METHOD: Method = "context"
DEFAULT_CHAINS: ChainMethod = "threads"
DEFAULT_COLLECTION = "default"
BUILTIN_VECTORS = "builtin"
SUMMARY_SENTENCES = 3
DEFAULT_NEIGHBOURS = 35
DEFAULT_CLUSTERS = 5
DEFAULT_MIN_CONFIDENCE = 0.25

Name = TypeVar("Name", bound=str)
_NO_LIMIT = 2**31 - 2  # Neo4j's slices and top-k take 32 bits, and some queries ask for one more


class Help(NamedTuple):
    """What `--help` and the Python reference say of an option."""

    text: str
    metavar: str | None = None


class InputOptions(TypedDict, total=False):
    """How documents are read. Every call and command that reads them takes these."""

    # Each sets the attribute of `Fields` that has its name, less any `_field`.
    text_field: Annotated[str | None, Help("The column or key with the text.", "NAME")]
    id_field: Annotated[str | None, Help("The column or key with the id, or - for none.", "NAME")]
    label_field: Annotated[str | None, Help("The column or key with the label.", "NAME")]
    title_field: Annotated[str | None, Help("The column or key with the title.", "NAME")]
    label_from_folder: Annotated[bool, Help("Label each file with its folder's name.")]
    format: Annotated[InputFormat | None, Help("The input's format (csv, jsonl...), if its name hides it.", "FORMAT")]


def one_of(choices: Collection[Name], value: str, what: str) -> Name:
    for choice in choices:
        if choice == value:
            return choice
    raise UsageError(f"There is no {what} {value!r}. Choose one of: {', '.join(choices)}.")


def chunk_size(chains: str, size: int | None) -> int | None:
    """The size of chunk that a chain method will use, if it has one."""
    one_of(CHAIN_METHODS, chains, "chain method")
    if size is not None and chains not in CHUNK_SIZES:
        raise UsageError(f"{chains} has no chain size. Leave it out, or use {' or '.join(CHUNK_SIZES)}.")
    return CHUNK_SIZES.get(chains) if size is None else at_least(1, size, "The chain size")


def polarity_of(affirmed: bool, negated: bool) -> Polarity | None:
    if affirmed and negated:
        raise UsageError("Give either --affirmed or --negated. With neither, both count.")
    return "affirmed" if affirmed else "negated" if negated else None


def distance(within: int | str | None, any: bool) -> Within | None:
    """How close a search's terms must be. `any` is whether one of them is enough."""
    if within is None:
        return None
    if any:
        raise UsageError("--within asks for all the terms close together, so it cannot go with --any.")
    if within == "sentence":
        return "sentence"
    if not str(within).isdecimal():
        raise UsageError(f"--within takes `sentence` or a number of words, such as 5, and not {within!r}.")
    return at_least(1, int(within), "The number of words")


def at_least(least: int, value: int, what: str) -> int:
    if value < least:
        raise UsageError(f"{what} must be at least {least}, not {value}.")
    return value


def row_limit(limit: int | None) -> int:
    """A caller's limit as a number that a query can take. None means every row."""
    return _NO_LIMIT if limit is None else min(at_least(1, limit, "The limit"), _NO_LIMIT)
