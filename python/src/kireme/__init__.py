"""Japanese word segmentation and tagging with Kireme's models."""

from ._errors import KiremeError
from ._model import Model, load_model
from ._types import DataSource, Fields, ListedWord, ModelInfo, Recipe, TaggedWord, Word

__all__ = [
    "DataSource",
    "Fields",
    "KiremeError",
    "ListedWord",
    "Model",
    "ModelInfo",
    "Recipe",
    "TaggedWord",
    "Word",
    "load_model",
]
