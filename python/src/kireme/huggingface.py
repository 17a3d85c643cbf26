"""A pre-tokenizer for Hugging Face's `tokenizers`."""

from typing import Any

from tokenizers.pre_tokenizers import PreTokenizer

from ._errors import KiremeError
from ._model import Model


class _Splitter:
    def __init__(self, model: Model) -> None:
        self._model = model

    def _split(self, _index: int, text: Any) -> list[Any]:
        return [text[word.start : word.end] for word in self._model.segment(str(text)) if word.text.strip()]

    def pre_tokenize(self, text: Any) -> None:
        text.split(self._split)


def pre_tokenizer(model: Model) -> Any:
    """Gives a `PreTokenizer` that splits text into the model's words, and drops the blanks between them."""
    if not hasattr(PreTokenizer, "custom"):
        raise KiremeError(
            "From version 1.0, tokenizers runs no pre-tokenizer that is written in Python. "
            'Install "tokenizers<1", or give it " ".join(model.cut(text)) and use its WhitespaceSplit.'
        )
    return PreTokenizer.custom(_Splitter(model))
