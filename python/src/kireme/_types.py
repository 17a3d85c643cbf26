from typing import NamedTuple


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


class _Field:
    """Reads a word's field of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._index = Fields._fields.index(name)

    def __get__(self, word: "_Tagged", owner: type | None = None) -> str | None:
        return None if word is None else word[3][self._index]


class _Tagged(NamedTuple):
    text: str
    start: int
    end: int
    fields: Fields


class TaggedWord(_Tagged):
    """A word with its fields. Equal words share one `fields`, which keeps a long list of them small."""

    __slots__ = ()

    pos = _Field()
    reading = _Field()
    lemma = _Field()
    conjugation_type = _Field()
    conjugation_form = _Field()
    lemma_reading = _Field()
    pronunciation = _Field()
    origin = _Field()
    upos = _Field()
    base_phrase = _Field()
    bunsetsu = _Field()
    long_unit = _Field()
    long_unit_pos = _Field()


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
