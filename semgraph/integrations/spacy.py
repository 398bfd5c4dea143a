"""The spaCy component `semgraph`. spaCy imports this for every pipeline, so the annotator loads only when used."""

from typing import TYPE_CHECKING

from semgraph._util.extras import needs
from semgraph.choices import DEFAULT_METHOD, Method

with needs("spacy", "The spaCy component"):
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

if TYPE_CHECKING:
    from semgraph.records import Mention

_EXTENSIONS = {"synset": "synset", "sense_key": "key", "sense_confidence": "confidence", "sense_negated": "negated"}


class SenseComponent:
    """Puts the senses that `Annotator` finds in a `Doc`'s text on its tokens, and on `doc.spans["senses"]`."""

    def __init__(self, method: Method, corrections: str | dict[str, str | None] | None) -> None:
        from semgraph.pipeline.annotator import Annotator

        self.annotator = Annotator(method, corrections=corrections)
        for name in _EXTENSIONS:
            for holder in (Token, Span):
                if not holder.has_extension(name):
                    holder.set_extension(name, default=None)

    def __reduce__(self) -> tuple[object, ...]:
        return SenseComponent, (self.annotator.settings["method"], self.annotator.settings["corrections"])

    def __call__(self, doc: Doc) -> Doc:
        found = self.annotator.annotate(doc.text)
        spans = [_covering(doc, mention.start, mention.end, mention.synset) for mention in found.mentions]
        # One token may hold several mentions, and keeps the surest.
        for span, mention in sorted(zip(spans, found.mentions, strict=True), key=lambda pair: pair[1].confidence):
            for holder in (span, *span):
                _set_sense(holder, mention)
        doc.spans["senses"] = spans
        doc.spans["names"] = [_covering(doc, name.start, name.end, name.synset or "") for name in found.names]
        return doc


@Language.factory(
    "semgraph",
    default_config={"method": DEFAULT_METHOD, "corrections": None},
    assigns=["doc.spans", *(f"{holder}._.{name}" for holder in ("token", "span") for name in _EXTENSIONS)],
)
def make_component(
    nlp: Language, name: str, method: Method, corrections: str | dict[str, str | None] | None
) -> SenseComponent:
    return SenseComponent(method, corrections)


def _covering(doc: Doc, start: int, end: int, label: str) -> Span:
    return doc.char_span(start, end, label=label, alignment_mode="expand")


def _set_sense(holder: Token | Span, mention: "Mention") -> None:
    for extension, field in _EXTENSIONS.items():
        holder._.set(extension, getattr(mention, field))
