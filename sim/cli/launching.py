"""What every command shares: how its words are read, and how it ends."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn, get_args

from cyclopts import App, ArgumentCollection, CycloptsError

from sim.base import stopping, typed, writing
from sim.base.errors import SkittishError
from sim.cli.libraries import ignore_foreign_settings

OBJECTS_BETWEEN_SWEEPS = 20_000  # At Python's 700, a tenth of a launch goes to sweeping what the imports have made.


def read_as_typed(_app: App, _commands: object, arguments: ArgumentCollection) -> None:
    """Settle each word before cyclopts converts it, since it would round 1.5, and take `~` for a folder's name."""
    for argument in arguments:
        kinds = {argument.hint, *get_args(argument.hint)}
        for place, token in enumerate(argument.tokens):
            word = token.value
            if int in kinds:
                word = str(_whole(token.keyword or argument.name, word))
            elif Path in kinds or word.startswith(("~/", f"~{os.sep}")):  # A plan or a hunter may be a file too.
                word = str(writing.named(word))
            argument.tokens[place] = token.evolve(value=word)


def _whole(option: str, word: str) -> int:
    number = typed.unquoted(word, option)
    if not (isinstance(number, int) or (isinstance(number, float) and number.is_integer())):
        raise SkittishError(f"{option} must be a whole number; got {word!r}.")
    return int(number)


def launch(application: App, words: list[str] | None = None) -> None:
    """Run the command line. Bad input, or a want of disk or memory, gets one line and exit status 2."""
    if isinstance(sys.stdout, TextIOWrapper):
        # So that `skittish settings > FILE` is valid TOML everywhere, and any path can be printed.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    ignore_foreign_settings()
    gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)
    atexit.register(gc.freeze)  # Or Python would spend a third of a second sweeping numba's objects as it exits.
    try:
        with stopping.requests_as_ctrl_c(), _notes_on_stderr():
            application(words, exit_on_error=False, print_error=False)
    except KeyboardInterrupt as stop:
        sys.exit(stopping.exit_status(stop))
    except (SkittishError, CycloptsError) as error:
        _fail(str(error))
    except MemoryError:
        _fail("This computer has too little memory for that.")
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and complain at length.
            stopping.discard_output(sys.stdout.fileno())
        _fail(f"{error.filename}: " * bool(error.filename) + f"{error.strerror or error}.")


@contextmanager
def _notes_on_stderr() -> Iterator[None]:
    handler, log = logging.StreamHandler(), logging.getLogger("skittish")
    handler.setFormatter(logging.Formatter("skittish: %(message)s"))
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


def _fail(message: str) -> NoReturn:
    print(f"skittish: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(2)
