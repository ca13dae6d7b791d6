"""The user's own Python that a plan names.

A plan that is run holds each file's source, and so brings it to any worker. A results folder holds only names and
digests, so nothing that is read from one can run.

The files may import installed packages, but not each other. Editing one makes a different plan, which needs a new
folder. An outcome's function is called at the end even if the flock has died out. A policy that needs a memory can be a
class, of which each trial makes one. A worker or notebook keeps a registered brain, so restart it after editing one.
"""

import hashlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any, Self

from sim.base.errors import SkittishError, typo_hint
from sim.base.writing import named, reporting

_FUNCTION = re.compile(r"(?P<file>.+\.py)\s*:\s*(?P<name>\w+)", re.IGNORECASE)
_LOADING = RLock()


def _digest(source: bytes) -> str:
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:16]


@dataclass(frozen=True)
class PythonFile:
    name: str
    digest: str
    source: bytes | None = field(default=None, compare=False, repr=False)

    def module(self) -> ModuleType:
        """Run the file, once in each process."""
        if self.source is None:
            raise SkittishError(f"This needs {self.name}, which only the plan itself may load. Name it with --plan.")
        key = f"skittish_plan_{self.digest}"
        with _LOADING:
            if key not in sys.modules:
                module = sys.modules[key] = ModuleType(key)
                module.__file__ = self.name
                try:
                    exec(compile(self.source, self.name, "exec", dont_inherit=True), vars(module))
                except BaseException as error:
                    del sys.modules[key]
                    if isinstance(error, Exception | SystemExit):
                        raise SkittishError(f"Cannot load {self.name}: {described(error)}") from error
                    raise
            return sys.modules[key]


@dataclass(frozen=True)
class Function:
    """`home` is the file that defines it, or the callable itself."""

    name: str
    digest: str
    home: PythonFile | Callable[..., Any] | None = field(default=None, compare=False, repr=False)

    def load(self) -> Callable[..., Any]:
        if callable(self.home):
            return self.home
        module, name = (self.home or PythonFile(self.name, self.digest)).module(), self.name.rpartition(":")[2]
        function: Callable[..., Any] | None = getattr(module, name, None)
        if function is None or not callable(function):
            raise SkittishError(f"{module.__file__} has no function {name}.{typo_hint(name, vars(module))}")
        return function

    def described(self) -> dict[str, str]:
        return {"function": self.name, "digest": self.digest}

    @classmethod
    def restored(cls, text: Mapping[str, Any]) -> Self:
        return cls(str(text["function"]), str(text["digest"]))


class Loader:
    """Finds the code that one plan names, relative to its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, PythonFile] = {}

    def path(self, name: object) -> Path:
        return self.folder / named(str(name))

    def file(self, name: str) -> PythonFile:
        if name not in self.files:
            with reporting("read", self.path(name)):
                source = self.path(name).read_bytes()
            self.files[name] = PythonFile(name, _digest(source), source)
            self.files[name].module()
        return self.files[name]

    def function(self, value: object) -> Function | None:
        """Return what a callable or `FILE.py:NAME` stands for, and None for anything else."""
        if callable(value):
            source = ""
            with suppress(OSError, TypeError):  # Typed at a prompt, it has none. The probes still notice a change.
                source = inspect.getsource(value)
            return Function(getattr(value, "__name__", type(value).__name__), _digest(source.encode()), value)
        if not (match := _FUNCTION.fullmatch(str(value).strip())):
            return None
        file = self.file(match["file"])
        function = Function(f"{file.name}:{match['name']}", file.digest, file)
        function.load()
        return function


def described(error: BaseException) -> str:
    """An error in one line, with its place if that is in a plan's file."""
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).startswith("skittish_plan_")
    ]
    return " ".join(f"{type(error).__name__}: {error}{''.join(places[-1:])}".split())
