"""Makes machine code once for each entry point, instead of again for every function on the way down to it.

Left alone, numba optimises and emits each function together with all that it calls, which is most of a first launch.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds one function's LLVM code for others to link, and is never run itself."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        found: dict[Any, None] = {}

        def gather(library: Any) -> None:
            for callee in library._linking_libraries:
                if callee not in found:
                    if isinstance(callee, _HelperLibrary):
                        gather(callee)
                    found[callee] = None

        gather(self)
        self._linking_libraries = list(reversed(found))  # Callers first: LLVM links only what is already called.
        super().finalize()


class HelperCompiler(Compiler):  # type: ignore[misc]
    library: Any = _HelperLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class EntryCompiler(HelperCompiler):
    library = _EntryLibrary
