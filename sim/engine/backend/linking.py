"""Compiles each helper on its own to LLVM code, and makes machine code of them once for each entry point.

Left alone, numba optimises and emits each function together with all that it calls, and callees must come first. Apart,
helpers can be compiled in any order and process, and an edit recompiles only the function that it touches.
Fast-math stays off: every computer must round alike.
"""

from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from sim.engine.backend import cache
from sim.engine.backend.calls import Helper
from sim.engine.backend.fingerprints import own_fingerprint, reachable

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}  # Python owns every array.
# numba's other passes serve closures, `with`, array expressions and the like, which the engine does not use.
PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
_bitcodes: dict[Helper, bytes] = {}


def _defined_in(module: Any) -> list[Any]:
    return [symbol for symbol in (*module.functions, *module.global_variables) if not symbol.is_declaration]


def _hide_all_but(module: Any, shown: set[str]) -> None:
    for symbol in _defined_in(module):
        if symbol.name not in shown:
            symbol.linkage = "internal"


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Only what shrinks the code most. The rest is done after linking."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())

    def link_numbas_own(self) -> None:
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)


class _HelperLibrary(_Library):
    """Holds one function's LLVM code, and is never run itself."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _EntryLibrary(_Library):
    helpers: tuple[Helper, ...]

    def finalize(self) -> None:
        module = self._final_module
        self.own = {symbol.name for symbol in _defined_in(module)}
        self.link_numbas_own()
        for helper in self.helpers:
            module.link_in(llvm.parse_bitcode(bitcode_of(helper)))
        _hide_all_but(module, self.own)
        passes, builder = self._codegen._module_pass_manager(opt=2, loop_vectorize=False)  # More makes it no faster.
        passes.run(module, builder)
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """numba caches this beside the machine code, and parses it at each launch. Only the names are needed."""
        return llvm.parse_assembly("".join(f'@"{name}" = global i8 0\n' for name in sorted(self.own)))


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = PassManager("engine")
        for step in PASSES:
            pipeline.add_pass(step)
        pipeline.finalize()
        return [pipeline]


def entry_compiler(entry: Any) -> type:
    class EntryCompiler(_Compiler):
        def compile_extra(self, function: Any) -> Any:
            library = self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
            library.helpers = reachable(entry)
            library.enable_object_caching()
            return super().compile_extra(function)

    return EntryCompiler


def bitcode_of(helper: Helper) -> bytes:
    if helper not in _bitcodes:
        code = cache.read(helper.name, own_fingerprint(helper))
        if code is None:
            cache.write(helper.name, own_fingerprint(helper), code := _compile(helper))
        _bitcodes[helper] = code
    return _bitcodes[helper]


@global_compiler_lock
def _compile(helper: Helper) -> bytes:
    flags, context = compiler.Flags(), cpu_target.target_context
    cpu_target.options.parse_as_flags(flags, OPTIONS | {"nopython": True, "no_cpython_wrapper": True})
    library, signature = _HelperLibrary(context.codegen(), helper.name), helper.signature
    pipeline = _Compiler(cpu_target.typing_context, context, library, signature.args, signature.return_type, flags, {})
    function = library.get_function(pipeline.compile_extra(helper.py_func).fndesc.mangled_name)
    function.name = helper.name
    library.link_numbas_own()
    function.add_function_attribute("alwaysinline" if helper.inline else "noinline")
    _hide_all_but(library._final_module, {helper.name})
    return library._final_module.as_bitcode()  # type: ignore[no-any-return]
