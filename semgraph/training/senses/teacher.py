"""The teacher: a large bi-encoder, with one pretrained transformer for the text and one for WordNet's definitions."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semgraph._util.extras import needs
from semgraph._util.files import atomic_write
from semgraph.training.senses.losses import Model
from semgraph.training.senses.networks import NameHead, SenseHead
from semgraph.training.senses.windows import TeacherSplitter
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD

_OFFSETS = 30_000
_TEXT_GAIN, _GLOSS_GAIN = 0.3, 4.0
_SAMPLE_STEP = 3000  # one definition in so many shows what the text model's vectors are like
_GLOSS_PIECES, _GLOSSES_PER_RUN, _GLOSS_LEMMAS = 48, 1024, 4
_MOST_PIECES = 16  # for one token


def transformers() -> Any:
    """The library, told to report nothing."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    with needs("transformers", "A teacher"):
        import transformers as library
    return library


class TextEncoder(nn.Module):
    """Reads the text with its own word pieces and in its true letter case."""

    def __init__(self, name: str, size: int, wordnet: WordNet) -> None:
        super().__init__()
        self.name, self.transformer = name, transformers().AutoModel.from_pretrained(name, add_pooling_layer=False)
        self.transformer.embeddings.requires_grad_(False)
        self.output = nn.Linear(self.transformer.config.hidden_size, size)
        tokenizer = transformers().AutoTokenizer.from_pretrained(name)
        # Most of the length of RoBERTa's vectors is the same for every word, and would drown the rest.
        texts = [wordnet.synset(synset).definition for synset in range(0, len(wordnet), _SAMPLE_STEP)]
        encoded = tokenizer(texts, padding=True, return_tensors="pt")
        with torch.no_grad():
            sample = self.transformer(**encoded).last_hidden_state[encoded.attention_mask > 0]
        self.centre, self.spread = nn.Buffer(sample.mean(0)), nn.Buffer(sample.std(0))

        @cache
        def pieces(word: str) -> list[int]:
            found = tokenizer.encode(f" {word}", add_special_tokens=False, split_special_tokens=True)
            return found[:_MOST_PIECES] or [tokenizer.unk_token_id]

        specials = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id, tokenizer.pad_token_id
        self.splitter = TeacherSplitter(pieces, specials)

    def pretrained(self) -> Iterator[nn.Parameter]:
        return self.transformer.parameters()

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        hidden = self.transformer(pieces, attention_mask=present).last_hidden_state
        return _TEXT_GAIN * self.output((hidden - self.centre) / self.spread)


class GlossEncoder(nn.Module):
    """Reads a synset's words, hypernym and definition. Only its upper half learns, which halves its memory."""

    def __init__(self, name: str, wordnet: WordNet) -> None:
        super().__init__()
        self.transformer = transformers().AutoModel.from_pretrained(name, add_pooling_layer=False).requires_grad_(False)
        layers = self.transformer.encoder.layer
        layers[len(layers) // 2 :].requires_grad_(True)
        texts = [_gloss(wordnet, synset) for synset in range(len(wordnet))]
        tokenizer = transformers().AutoTokenizer.from_pretrained(name)
        encoded = tokenizer(texts, padding=True, truncation=True, max_length=_GLOSS_PIECES)
        self.pieces = nn.Buffer(torch.from_numpy(np.array(encoded.input_ids)))
        self.lengths = nn.Buffer(torch.from_numpy(np.array(encoded.attention_mask)).sum(1))

    def forward(self, synsets: Tensor) -> Tensor:
        lengths, order = self.lengths[synsets].sort()
        self.transformer.eval()  # no dropout
        parts = []
        for run, part in zip(
            synsets[order].split(_GLOSSES_PER_RUN), lengths.cpu().split(_GLOSSES_PER_RUN), strict=True
        ):
            pieces = self.pieces[run, : int(part[-1])]
            present = torch.arange(pieces.shape[1], device=run.device) < self.lengths[run, None]
            parts.append(
                (self.transformer(pieces, attention_mask=present).last_hidden_state * present[..., None]).sum(1)
            )
        return _GLOSS_GAIN * functional.normalize(torch.cat(parts).float())[order.argsort()]


def new_teacher(text_model: str, gloss_model: str, resources: Resources) -> Model:
    glosses = GlossEncoder(gloss_model, resources.wordnet)
    return _assemble(text_model, glosses, glosses.transformer.config.hidden_size, resources)


def save_teacher(teacher: Model, file: Path) -> None:
    """With a table of vectors in place of its gloss encoder. That ends its training."""
    assert teacher.senses.glosses
    synsets = torch.arange(len(teacher.senses.lexname), device=teacher.senses.lexname.device)
    teacher.senses.glosses = nn.Embedding.from_pretrained(teacher.senses.glosses(synsets))
    with atomic_write(file) as draft:
        torch.save({"text_model": teacher.network.name, "weights": teacher.state_dict()}, draft)


def load_teacher(file: Path, resources: Resources) -> Model:
    saved = torch.load(file, map_location="cpu", weights_only=True)
    glosses = nn.Embedding.from_pretrained(saved["weights"]["senses.glosses.weight"])
    teacher = _assemble(saved["text_model"], glosses, glosses.embedding_dim, resources)
    teacher.load_state_dict(saved["weights"])
    return teacher.requires_grad_(False).eval()


def _assemble(text_model: str, glosses: nn.Module, size: int, resources: Resources) -> Model:
    senses = SenseHead(resources, size, _OFFSETS, glosses)
    return Model(TextEncoder(text_model, size, resources.wordnet), senses, NameHead(resources, size)).train()


def _gloss(wordnet: WordNet, synset: int) -> str:
    entry = wordnet.synset(synset)
    hypernym = [f" ({wordnet.lemmas[parent].split()[0]})" for parent in wordnet.related(synset, UPWARD)[:1]]
    return f"{', '.join(entry.lemmas[:_GLOSS_LEMMAS])}{''.join(hypernym)}: {entry.definition}".replace("_", " ")
