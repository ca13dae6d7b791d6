"""Shadow files. A shadow is a `Hunter` learned from play.

The header's `hunter` has its fields by name, and a missing one takes its default. Version 1 has `appetite` and
`reaction_seconds` in the header itself, and the array `pursuit`, which is kept if it is saved again. That has a row for
each hidden unit: its weights from the `CUES` of `sim/model/terms.py`, then to the `URGES`.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from sim.base import container, migrations, store
from sim.base.errors import SkittishError
from sim.model.commands import Hunter, hunter_name

FORMAT_VERSION = 2
SUFFIX = ".shadow"


@migrations.step("shadow", 1)
def _gather_the_hunters_fields(contents: container.Contents) -> container.Contents:
    header, arrays = contents
    if not arrays["pursuit"].size:
        raise SkittishError("its pursuit network is empty.")
    return header | {"hunter": {name: header[name] for name in ("appetite", "reaction_seconds")}}, arrays


def plain(shadow: Hunter) -> dict[str, Any]:
    """A hunter as JSON can hold it."""
    return {name: value for name, value in asdict(shadow).items() if name != "pursuit" or value}


def from_plain(values: object) -> Hunter:
    if not isinstance(values, dict):
        raise SkittishError(f"a shadow must be a table of a hunter's fields; got {values!r}.")
    return Hunter.stored(values)


def save(shadow: Hunter, path: store.FilePath, *, overwrite: bool = False) -> None:
    if not isinstance(shadow, Hunter):
        raise SkittishError(f"Only a sim.Hunter can be saved as a shadow; got {shadow!r}.")
    fields = plain(shadow)
    arrays = {"pursuit": shadow.network} if fields.pop("pursuit", None) else {}
    store.write(path, "shadow", FORMAT_VERSION, {"hunter": fields}, arrays, overwrite=overwrite)


def load(path: store.FilePath) -> Hunter:
    header, arrays = store.read(path, "shadow", FORMAT_VERSION)
    with store.checking(path):
        return from_plain(header["hunter"] | {name: array.tolist() for name, array in arrays.items()})


def find_hunter(name: str, folder: Path = Path()) -> str | Hunter:
    """Return the scripted hunter of this name, or the shadow in this `.shadow` file."""
    return load(folder / name) if name.lower().endswith(SUFFIX) else hunter_name(name)
