"""Lets compiled code call an engine function by its name and signature alone, before that function is compiled."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, register_model

from sim.engine.backend.fixed import unmarked
from sim.engine.backend.signatures import signature_of


class Helper:
    """A function that only compiled code may call."""

    def __init__(self, py_func: Callable[..., Any], *, inline: bool) -> None:
        self.py_func, self.inline = py_func, inline
        self.name = f"{py_func.__module__}.{py_func.__qualname__}"

    @cached_property
    def signature(self) -> Any:
        return signature_of(self.py_func)

    @cached_property
    def _numba_type_(self) -> Any:
        cpu_target.target_context.insert_func_defn([(self._emit_call, self, self.signature.args)])
        return _HelperType(self)

    def _emit_call(self, context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        convention, result, kinds = context.call_conv, self.signature.return_type, self.signature.args
        callee = cgutils.get_or_insert_function(builder.module, convention.get_function_type(result, kinds), self.name)
        if not self.inline:  # It is compiled once for all callers, so constants would only add a choice.
            args = [unmarked(context, builder, *argument) for argument in zip(kinds, args, strict=True)]
        status, value = convention.call_function(builder, callee, result, kinds, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value


class _HelperType(types.Callable, types.Dummy):  # type: ignore[misc]
    def __init__(self, helper: Helper) -> None:
        self.helper = helper
        super().__init__(helper.name)

    @property
    def key(self) -> Helper:
        return self.helper

    def get_call_type(self, context: Any, args: Any, keywords: Any) -> Any:
        """Callers may pass any integer widths and literals, which are converted to what the annotations say."""
        signature = self.helper.signature
        fits = not keywords and len(args) == len(signature.args) and all(map(context.can_convert, args, signature.args))
        return signature if fits else None

    def get_call_signatures(self) -> Any:
        return [self.helper.signature], False

    def get_impl_key(self, _signature: Any) -> Helper:
        return self.helper


register_model(_HelperType)(models.OpaqueModel)
