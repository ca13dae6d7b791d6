"""Reads what people type: numbers, `key=value` words and TOML files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import webencodings

from sim.base.errors import SkittishError, spelled

MAX_TOML_BYTES = 1_000_000


class _MaybeThousands(float):
    """A number spelled like 25.000, which in much of the world is twenty-five thousand."""


def _decimal(text: str) -> float:
    return (_MaybeThousands if re.fullmatch(r"\s*[+-]?[1-9]\d{0,2}\.\d{3}\s*", text) else float)(text)


def number(value: Any) -> Any:
    """Return the number that a string spells, and anything else as it is."""
    for kind in (int, _decimal) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
    return value


def unquoted(value: Any, what: str = "A whole number") -> Any:
    """The same, where a whole number is wanted: one that could be read in two ways is refused."""
    value = number(value)
    if isinstance(value, _MaybeThousands):
        meanings = [str(round(value * 1000)), *[f"{value:.0f}"] * value.is_integer()]
        raise SkittishError(f"{what} is given as {value:.3f}, which is ambiguous. Write {' or '.join(meanings)}.")
    return value


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Read `key=value` words from a command line. A later one wins."""
    values = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise SkittishError(f"--set takes key=value, such as world.size=41; got {pair!r}.")
        values[spelled_key(key)] = value.strip().strip("\"'")
    return values


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        raise SkittishError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_TOML_BYTES:
        raise SkittishError(f"{path} is larger than the limit of {MAX_TOML_BYTES:,} bytes.")
    try:
        return str(webencodings.decode(content, "utf-8", errors="strict")[0])  # Or as its byte-order mark says.
    except UnicodeDecodeError:
        raise SkittishError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomli.loads(text, parse_float=_decimal)
    except tomli.TOMLDecodeError as error:
        near = error.doc[error.pos : error.pos + 20].partition("\n")[0]  # Quoted, so that an invisible character shows.
        raise SkittishError(f"{path} is not valid TOML: {error}{f', at {near!r}' if near else ''}.") from None
    except (ValueError, RecursionError) as error:
        raise SkittishError(f"{path} is not valid TOML: {error}.") from None


def spelled_key(key: str) -> str:
    return ".".join(spelled(part).replace("-", "_") for part in key.split("."))
