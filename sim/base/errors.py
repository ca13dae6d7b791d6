"""The error that bad input raises, and the checks of names and numbers that raise it."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import find_spec
from numbers import Real
from tokenize import TokenError
from typing import Any

from sim.base import standalone

BAD_CONTENT = (KeyError, ValueError, TypeError, OverflowError, IndexError, RecursionError, TokenError)


class SkittishError(ValueError):
    """A setting, command or file that cannot be used. Its message is one line that names the cause."""


class UnsupportedError(SkittishError):
    """Input that is sound, as far as can be told, but needs a later Skittish, an extra or a registered network."""


@contextmanager
def checking(path: object) -> Iterator[None]:
    """Turn whatever is missing or wrong in a file's contents into an error that names the file."""
    try:
        yield
    except UnsupportedError as error:
        raise UnsupportedError(f"In {path}: {error}") from None
    except (*BAD_CONTENT, AttributeError) as error:
        detail = f"it lacks {error}." if isinstance(error, KeyError) else error
        raise SkittishError(f"{path} is damaged: {detail}") from None


def typo_hint(word: str, known: Iterable[str]) -> str:
    """Return ' Did you mean ...?', or nothing when no known word is close."""
    matches = get_close_matches(word, list(known), n=1)
    return f" Did you mean {matches[0]}?" if matches else ""


def spelled(name: str) -> str:
    """Return a choice as the docs spell it, so that `Other_Genome` is `other-genome`."""
    return name.strip().lower().replace("_", "-").replace(" ", "-")


def choose(what: str, name: str, allowed: Iterable[str]) -> str:
    """Return the allowed name that `name` spells."""
    allowed = list(allowed)
    choice = spelled(str(name))
    if name is None or choice not in allowed:  # None may mean the default, rather than the choice `none`.
        raise SkittishError(f"{what} must be one of {', '.join(allowed)}; got {name!r}.{typo_hint(choice, allowed)}")
    return choice


def whole_number(what: str, value: Any, low: int, high: int) -> int:
    is_number: bool = isinstance(value, int | Real) and not isinstance(value, bool)
    if not is_number or not low <= value <= high or value != int(value):
        raise SkittishError(f"{what} must be a whole number from {low} to {high}; got {value!r}.")
    return int(value)


def finite_number(what: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    try:
        if isinstance(value, float | int | Real) and math.isfinite(value) and low <= float(value) <= high:
            return float(value)
    except OverflowError:  # An integer beyond any float.
        pass
    limits = f" from {low:g}" * math.isfinite(low) + f" to {high:g}" * math.isfinite(high)
    raise SkittishError(f"{what} must be a finite number{limits}; got {value!r}.")


def need_extra(purpose: str, extra: str, package: str) -> None:
    if find_spec(package) is None:
        if standalone.RUNNING:
            raise UnsupportedError(
                f"{purpose} needs the {extra} extra, which this stand-alone Skittish lacks. "
                f'With Python, in a clone of Skittish, run: pip install ".[{extra}]"'
            )
        raise UnsupportedError(
            f"{purpose} needs the {extra} extra. In Skittish's environment, run: pip install {package}"
        )
