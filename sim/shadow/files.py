"""Shadow files. A shadow is a `Hunter` learned from play; it hunts without torch."""

from pathlib import Path

from sim.base import store
from sim.base.errors import SkittishError
from sim.model.commands import Hunter, hunter_name

FORMAT_VERSION = 1
SUFFIX = ".shadow"


def save(shadow: Hunter, path: store.FilePath, *, overwrite: bool = False) -> None:
    if not shadow.pursuit:
        raise SkittishError("Only a learned hunter can be saved as a shadow.")
    header = {"appetite": shadow.appetite, "reaction_seconds": shadow.reaction_seconds}
    store.write(path, "shadow", FORMAT_VERSION, header, {"pursuit": shadow.network}, overwrite=overwrite)


def load(path: store.FilePath) -> Hunter:
    header, arrays = store.read(path, "shadow", FORMAT_VERSION)
    with store.checking(path):
        if not arrays["pursuit"].size:
            raise SkittishError("its pursuit network is empty.")
        return Hunter(
            header["appetite"], reaction_seconds=header["reaction_seconds"], pursuit=arrays["pursuit"].tolist()
        )


def find_hunter(name: str, folder: Path = Path()) -> str | Hunter:
    """Return the scripted hunter of this name, or the shadow in this `.shadow` file."""
    return load(folder / name) if name.lower().endswith(SUFFIX) else hunter_name(name)
