from operator import attrgetter
from typing import NamedTuple, cast


class Word(NamedTuple):
    """A word, which is `text[start:end]` of the text that it was cut from."""

    text: str
    start: int
    end: int
    margin: float
    """The smallest margin among the gaps in and around the word. Near 0 the model is guessing."""
    error_probability: float
    """The probability that the gap with that margin is decided wrongly."""


class Fields(NamedTuple):
    """A word's row. A field is None where the model does not know it, or the word has none."""

    pos: str | None = None
    reading: str | None = None
    lemma: str | None = None
    conjugation_type: str | None = None
    conjugation_form: str | None = None
    lemma_reading: str | None = None
    pronunciation: str | None = None
    origin: str | None = None
    upos: str | None = None
    base_phrase: str | None = None
    bunsetsu: str | None = None
    long_unit: str | None = None
    long_unit_pos: str | None = None


def _field(name: str) -> str | None:
    """Gives a property that reads one of a word's fields without running any Python code."""
    return cast("str | None", property(attrgetter(f"fields.{name}")))


class _Tagged(NamedTuple):
    text: str
    start: int
    end: int
    fields: Fields


class TaggedWord(_Tagged):
    """A word with its fields. Equal words share one `fields`, which keeps a long list of them small."""

    __slots__ = ()

    pos = _field("pos")
    reading = _field("reading")
    lemma = _field("lemma")
    conjugation_type = _field("conjugation_type")
    conjugation_form = _field("conjugation_form")
    lemma_reading = _field("lemma_reading")
    pronunciation = _field("pronunciation")
    origin = _field("origin")
    upos = _field("upos")
    base_phrase = _field("base_phrase")
    bunsetsu = _field("bunsetsu")
    long_unit = _field("long_unit")
    long_unit_pos = _field("long_unit_pos")


class ListedWord(NamedTuple):
    """A word of your own. A verb or an adjective acts in all its forms."""

    word: str
    pos: str | None = None
    reading: str | None = None
    lemma: str | None = None
    conjugation_type: str | None = None


class ModelInfo(NamedTuple):
    preset: str
    standard: str
    sentences: int
    dictionary_words: int


class DataSource(NamedTuple):
    """Data that a model has learnt from, or that it carries. `terms` is None where Kireme was not told."""

    name: str
    role: str
    terms: str | None = None
    by: str | None = None
    url: str | None = None
    project: str | None = None
    through: str | None = None


class Recipe(NamedTuple):
    """What a model was made of. Unless it is `complete`, there may be more sources."""

    name: str = "A model of Kireme 0.1.0"
    start: str = "unknown"
    ancestors: tuple[str, ...] = ()
    sources: tuple[DataSource, ...] = ()
    complete: bool = False
