import gc
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from itertools import repeat
from math import exp, inf
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from ._engine import END_OF_TEXT, WITH_FIELDS, WITH_MARGINS, Batch, Engine, known_keys, snake_case
from ._errors import DAMAGED, KiremeError, error_of
from ._types import DataSource, ListedWord, ModelInfo, Recipe, TaggedWord, Word

STARTERS = ("juman", "unidic")
# Small enough for the processor's cache, and large enough to hide the cost of a call.
_BATCH_BYTES = 1 << 15
# For files of 0.1.0, as in src/text/calibration.ts.
_USUAL_CALIBRATION = {"temperature": 3, "floor": 0.0002}

_T = TypeVar("_T")
_Reader = Callable[[Engine, Batch], list[_T]]
# A named tuple's own constructor is Python code, and several times slower.
_new: Any = tuple.__new__


def _encoded(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"A text must be a str, not {type(text).__name__}.")
    try:
        return text.encode() + END_OF_TEXT
    except UnicodeEncodeError as error:
        raise KiremeError(
            f"The text has a lone surrogate, {text[error.start]!a}, at offset {error.start}. "
            "It was probably decoded with the wrong encoding, or cut inside a character."
        ) from None


def _batches(texts: Iterable[str]) -> Iterator[bytes]:
    if isinstance(texts, str):
        raise TypeError("This takes many texts. Put the one text in a list.")
    batch = bytearray()
    for text in texts:
        batch += _encoded(text)
        if len(batch) >= _BATCH_BYTES:
            yield bytes(batch)
            batch.clear()
    if batch:
        yield bytes(batch)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Words form no cycles, but thousands of new ones would have Python search all its objects for some."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _strings(engine: Engine, batch: Batch) -> list[str]:
    texts = engine.texts
    return [texts[number] for number in batch.numbers]


def _tagged_words(engine: Engine, batch: Batch) -> list[TaggedWord]:
    rows = map(engine.rows.__getitem__, batch.numbers)
    columns = zip(_strings(engine, batch), batch.starts, batch.ends, rows, strict=True)
    return list(map(_new, repeat(TaggedWord), columns))


def _listed(word: str | ListedWord) -> ListedWord:
    listed = ListedWord(word) if isinstance(word, str) else word
    if not isinstance(listed, ListedWord):
        raise TypeError(f"A listed word must be a str or a ListedWord, not {type(word).__name__}.")
    for value in filter(None, listed):
        if any(byte in _encoded(value) for byte in b"\t\n"):
            raise KiremeError(f"A listed word cannot hold a tab or a line break: {value!r}")
    if listed.word.split() != [listed.word]:
        raise KiremeError(f"A listed word cannot be empty or hold a space: {listed.word!r}")
    return listed


class Model:
    """A model from `load_model`. It never changes, threads may share it, and it can be pickled."""

    info: ModelInfo
    recipe: Recipe
    """What it started from, and the data that it descends from, with their terms."""
    fields: tuple[str, ...]
    """The names of the fields that `tag` gives. It is empty if the model only cuts."""

    def __init__(self, source: str | bytes, words: tuple[ListedWord, ...]) -> None:
        self._source, self._words = source, words
        self._lock = threading.Lock()
        self._engine: Engine | None = Engine(bytes(self), words)
        try:
            self._take_description(self._engine.describe())
        except (ValueError, TypeError, AttributeError):
            raise error_of(DAMAGED) from None
        _models.add(self)

    def _take_description(self, described: Any) -> None:
        self._calibration = described["info"].get("calibration", _USUAL_CALIBRATION)
        self.info = ModelInfo(**known_keys(described["info"], ModelInfo._fields))
        self.fields = tuple(map(snake_case, described["fields"]))
        recipe = known_keys(described["recipe"] or {}, Recipe._fields)
        sources = (DataSource(**known_keys(one, DataSource._fields)) for one in recipe.pop("sources", ()))
        self.recipe = Recipe(ancestors=tuple(recipe.pop("ancestors", ())), sources=tuple(sources), **recipe)

    def cut(self, text: str) -> list[str]:
        """Gives the words as strings, which join to the text. It is the quickest of the three."""
        return self._run(_encoded(text), 0, _strings)[0]

    def segment(self, text: str) -> list[Word]:
        """Gives the words with their offsets, and how sure the model is of each."""
        return self._run(_encoded(text), WITH_MARGINS, self._words_with_margins)[0]

    def tag(self, text: str) -> list[TaggedWord]:
        """Gives the words with their offsets, and every field that the model knows."""
        return self._run(_encoded(text), WITH_FIELDS, _tagged_words)[0]

    def cut_all(self, texts: Iterable[str]) -> list[list[str]]:
        """Does `cut` for each text, in less time."""
        return self._run_all(texts, 0, _strings)

    def segment_all(self, texts: Iterable[str]) -> list[list[Word]]:
        """Does `segment` for each text, in less time."""
        return self._run_all(texts, WITH_MARGINS, self._words_with_margins)

    def tag_all(self, texts: Iterable[str]) -> list[list[TaggedWord]]:
        """Does `tag` for each text, in less time."""
        return self._run_all(texts, WITH_FIELDS, _tagged_words)

    def __bytes__(self) -> bytes:
        """Gives the model's file."""
        if isinstance(self._source, bytes):
            return self._source
        return (files("kireme") / "models" / f"{self._source}.kmodel").read_bytes()

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[object, ...]]:
        # A starter goes by its name. Any other goes whole, since another machine may lack the file.
        return _unpickled, (self._source, self._words)

    def __repr__(self) -> str:
        return f"<kireme.Model {self.recipe.name!r}, {self.info.preset}, {self.info.standard}>"

    def _words_with_margins(self, engine: Engine, batch: Batch) -> list[Word]:
        floor, scale = self._calibration["floor"], -1 / self._calibration["temperature"]
        rest, margins = 1 - 2 * floor, batch.margins.tolist()
        chances = [0.0 if one == inf else floor + rest - rest / (1 + exp(scale * one)) for one in margins]
        columns = zip(_strings(engine, batch), batch.starts, batch.ends, margins, chances, strict=True)
        return list(map(_new, repeat(Word), columns))

    def _run(self, data: bytes, wanted: int, read: _Reader[_T]) -> tuple[list[_T], list[int]]:
        with self._lock:
            # It is put back only after a whole call, so that an error or Ctrl+C leaves nothing half done.
            engine, self._engine = self._engine or Engine(bytes(self), self._words), None
            batch = engine.analyse(data, wanted)
            words = read(engine, batch)
            self._engine = engine
        return words, batch.text_ends

    def _run_all(self, texts: Iterable[str], wanted: int, read: _Reader[_T]) -> list[list[_T]]:
        results: list[list[_T]] = []
        for data in _batches(texts):
            with _collector_paused():
                words, ends = self._run(data, wanted, read)
            results += [words[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        return results


@lru_cache(maxsize=2)
def _unpickled(source: str | bytes, words: tuple[ListedWord, ...]) -> Model:
    """A pool sends the model again with each chunk of its work, and it is loaded only once."""
    return Model(source, words)


_models: WeakSet[Model] = WeakSet()


def _unlock_models() -> None:
    """A thread that held a lock does not exist in a forked child."""
    for model in _models:
        model._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_models)


def load_model(
    model: str | os.PathLike[str] | bytes = "juman", *, words: Iterable[str | ListedWord] = ()
) -> Model:
    """Loads a starter, "juman" or "unidic", or a model file by its path or its bytes.

    `words` are your own, which the model then keeps whole, beside any that the file carries.
    """
    if isinstance(words, str | ListedWord):
        raise TypeError("`words` takes many words. Put the one word in a list.")
    listed = tuple(map(_listed, words))
    if isinstance(model, bytes) or model in STARTERS:
        return Model(model if isinstance(model, bytes) else str(model), listed)
    if not isinstance(model, str | os.PathLike):
        raise TypeError(f"A model is a starter's name, a path or bytes, not {type(model).__name__}.")
    if not Path(model).exists():
        raise FileNotFoundError(f'There is no model file {model}. The starters are "juman" and "unidic".')
    try:
        return Model(Path(model).read_bytes(), listed)
    except KiremeError as error:
        raise KiremeError(f"{model}: {error}") from None
