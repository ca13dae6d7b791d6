"""Reads what people type: numbers, `key=value` words and TOML files."""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sim.base.errors import SkittishError, spelled

MAX_TOML_BYTES = 1_000_000


def unquoted(value: Any) -> Any:
    """Return the number that a string spells, and anything else as it is."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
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


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        raise SkittishError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_TOML_BYTES:
        raise SkittishError(f"{path} is larger than the limit of {MAX_TOML_BYTES:,} bytes.")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SkittishError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise SkittishError(f"{path} is not valid TOML: {error}.") from None


def spelled_key(key: str) -> str:
    return ".".join(spelled(part).replace("-", "_") for part in key.split("."))
