"""An instance of the engine's WebAssembly, with calls that are cheap enough to make for each sentence."""

import ctypes
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import wasmtime
from wasmtime import _bindings as c_api

from ._errors import DAMAGED, error_of


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    # A process that is forked later would wait for compiler threads that it does not have.
    config.parallel_compilation = False
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, (files("kireme") / "engine.wasm").read_bytes())


class Instance:
    def __init__(self) -> None:
        engine, module = _compiled()
        self._store = wasmtime.Store(engine)
        self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._view = memoryview(b"")

    def routine(self, name: str) -> Callable[..., int]:
        """Gives a routine that takes up to two integers and returns one.

        wasmtime's own call looks up the types each time, which takes longer than analysing a sentence.
        """
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        store, context, target = self._store, self._store._context(), ctypes.pointer(function._func)
        values = (c_api.wasmtime_val_raw_t * 2)()
        first, second = values
        trap = ctypes.pointer(ctypes.POINTER(c_api.wasm_trap_t)())
        invoke = c_api._wasmtime_func_call_unchecked

        def call(a: int = 0, b: int = 0, _alive: wasmtime.Store = store) -> int:
            first.i32, second.i32 = a, b
            if invoke(context, target, values, 2, trap) or trap[0]:
                # Only a file whose checksum fits its faults gets this far.
                raise error_of(DAMAGED)
            result: int = first.i32
            return result

        return call

    def bytes_at(self, at: int, size: int) -> memoryview:
        """Gives a view of the memory, which never moves: wasmtime reserves all 4 GiB that it can grow to."""
        if at + size > len(self._view):
            memory = self._exports["memory"]
            assert isinstance(memory, wasmtime.Memory)
            self._view = memoryview(memory.get_buffer_ptr(self._store)).cast("B")
        return self._view[at : at + size]
