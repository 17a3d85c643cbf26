"""Hands texts to the engine and reads its compact form back, as docs/engine.md describes."""

import json
import re
from collections.abc import Iterable
from functools import cache
from struct import Struct
from typing import Any, NamedTuple

from ._errors import NOT_A_MODEL, TOO_LARGE, checked, error_of
from ._types import Fields, ListedWord
from ._wasm import Instance

WITH_FIELDS, WITH_MARGINS = 1, 2
END_OF_TEXT = b"\xff"
_HEADER = Struct("<5I")
_FIELD_KEYS = [re.sub("_(.)", lambda start: start[1].upper(), name) for name in Fields._fields]
_USUAL_INPUT = 1 << 18
_MOST_BYTES = (1 << 31) - 1


@cache
def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def known_keys(values: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Spells keys as Python does, and leaves out any that a later Kireme may have added."""
    return {name: value for key, value in values.items() if (name := snake_case(key)) in names}


class Batch(NamedTuple):
    """The words of some texts, as columns."""

    text_ends: list[int]
    """For each text, how many words there are up to its end."""
    numbers: list[int]
    """Places in the engine's `texts` and `rows`."""
    starts: memoryview
    ends: memoryview
    margins: "memoryview[float]"


class Engine:
    """A model in an instance of its own. It serves one thread, and must be dropped if a call is cut short."""

    def __init__(self, model: bytes, words: tuple[ListedWord, ...]) -> None:
        self.texts: list[str] = []
        self.rows: list[Fields] = []
        self._wasm = wasm = Instance()
        self._analyse, self._input = wasm.routine("analyse"), wasm.routine("input")
        self._input_at = self._input_size = 0
        at = len(model) < _MOST_BYTES and wasm.routine("modelRoom")(len(model))
        if not at:
            raise error_of(NOT_A_MODEL)
        wasm.bytes_at(at, len(model))[:] = model
        checked(wasm.routine("openModel")())
        lines = "".join("\t".join(value or "" for value in word) + "\n" for word in words).encode()
        self._write(lines)
        wasm.routine("listWords")(self._input_at, len(lines))

    def describe(self) -> Any:
        size = checked(self._wasm.routine("describeModel")())
        return json.loads(bytes(self._wasm.bytes_at(self._wasm.routine("outputAt")(), size)))

    def _write(self, data: bytes) -> None:
        if len(data) > self._input_size:
            size = max(len(data), _USUAL_INPUT)
            at = size < _MOST_BYTES and self._input(size)
            if not at:
                raise error_of(TOO_LARGE)
            self._input_at, self._input_size = at, size
        self._wasm.bytes_at(self._input_at, len(data))[:] = data

    def analyse(self, data: bytes, wanted: int) -> Batch:
        """Takes texts that each end in `END_OF_TEXT`. The views are valid until the next call."""
        self._write(data)
        at = checked(self._analyse(len(data), wanted))
        size, texts, count, kept, added = _HEADER.unpack(self._wasm.bytes_at(at, _HEADER.size))
        result = self._wasm.bytes_at(at, size)
        if added:
            self._learn(kept, json.loads(bytes(result[-added:])))
        columns = result[_HEADER.size : size - added]
        integers, first = columns.cast("i"), texts + count
        return Batch(
            integers[:texts].tolist(),
            integers[texts:first].tolist(),
            integers[first : first + count],
            integers[first + count : first + 2 * count],
            columns.cast("f")[first + 2 * count :],
        )

    def _learn(self, kept: int, entries: list[dict[str, str]]) -> None:
        del self.texts[kept:], self.rows[kept:]
        self.texts += [entry["text"] for entry in entries]
        self.rows += [Fields._make(map(entry.get, _FIELD_KEYS)) for entry in entries]
