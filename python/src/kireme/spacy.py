"""A tokenizer for spaCy, which finds it under the name "kireme.Tokenizer.v1"."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ._model import Model, load_model
from ._types import Fields, TaggedWord


def _morphology(word: TaggedWord) -> str:
    """Spells the reading and the conjugation as spaCy's own Japanese tokenizer does."""
    inflection = ";".join(filter(None, [word.conjugation_type, word.conjugation_form]))
    features = {"Inflection": inflection, "Reading": word.reading}
    return "|".join(f"{name}={re.sub('[=|,]', '_', value)}" for name, value in features.items() if value)


class Tokenizer:
    def __init__(self, vocab: Vocab, model: str | bytes) -> None:
        self.vocab = vocab
        self._source = model

    @cached_property
    def model(self) -> Model:
        """It loads late, since a saved pipeline brings its own copy and the path may be gone."""
        return load_model(self._source)

    def _words(self, text: str) -> list[TaggedWord]:
        if self.model.fields:
            return self.model.tag(text)
        return [TaggedWord(*word[:3], Fields()) for word in self.model.segment(text)]

    def __call__(self, text: str) -> Doc:
        words: list[TaggedWord] = []
        spaces: list[bool] = []
        for word in self._words(text):
            # To spaCy, the first space after a word belongs to that word.
            if word.text.isspace() and word.text[0] == " " and words and not spaces[-1]:
                spaces[-1] = True
                word = word._replace(text=word.text[1:])
            if word.text:
                words.append(word)
                spaces.append(False)
        return Doc(
            self.vocab,
            words=[word.text for word in words],
            spaces=spaces,
            tags=[word.pos or "" for word in words],
            pos=["SPACE" if word.text.isspace() else word.upos or "" for word in words],
            lemmas=[word.lemma or word.text for word in words],
            morphs=list(map(_morphology, words)),
        )

    def to_bytes(self, **_: Any) -> bytes:
        return bytes(self.model)

    def from_bytes(self, data: bytes, **_: Any) -> "Tokenizer":
        self._source = data
        self.model = load_model(data)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> "Tokenizer":
        return self.from_bytes(Path(path).read_bytes())


def create_tokenizer(model: str = "juman") -> Callable[[Language], Tokenizer]:
    """`model` is a starter's name or the path of a model file."""
    return lambda nlp: Tokenizer(nlp.vocab, model)
