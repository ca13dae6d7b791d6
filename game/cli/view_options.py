"""The options that `watch` and `replay` share."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from sim.base import outputs
from sim.base.errors import SkittishError
from sim.base.outputs import Output

LONGEST_GIF = 60  # seconds; its frames are all held until it is written


@Parameter(name="*")
@dataclass
class ViewOptions:
    seconds: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=10**9))] = None
    """Show it for this long and quit."""
    speed: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=1000))] = None
    """Times the normal pace."""
    panel: str | None = None
    """Open a page: mind, brain, traits, kin, numbers, spread, mates or lines."""
    tint: str | None = None
    """Dye the flock by a trait, generation or line."""
    screenshot: Path | None = None
    """Write the frame after --seconds to this PNG file. It needs no display."""
    gif: Path | None = None
    """Write 15 seconds, or --seconds up to 60, to this GIF file. It needs no display."""
    force: Annotated[bool, Parameter(negative=())] = False
    """Replace a file that Skittish did not write."""

    @property
    def offscreen(self) -> bool:
        return bool(self.screenshot or self.gif)

    @cached_property
    def screenshot_output(self) -> Output | None:
        return outputs.wanted(self.screenshot, "screenshot", overwrite=self.force)

    @cached_property
    def gif_output(self) -> Output | None:
        return outputs.wanted(self.gif, "animation", overwrite=self.force)

    def check(self, source: Path | None, history: Path | None = None, flock: Path | None = None) -> None:
        """Refuse now what could not be written later."""
        for path, suffix in ((self.screenshot, ".png"), (self.gif, ".gif"), (history, ".csv")):
            if path and path.suffix.lower() != suffix:
                raise SkittishError(f"{path} must be named as a {suffix} file.")
        if self.gif and (self.seconds or 0) > LONGEST_GIF:
            raise SkittishError(f"A GIF can last {LONGEST_GIF} seconds at most. Raise --speed to fit more in.")
        targets = [path for path in (self.screenshot, self.gif, history, flock) if path and path.exists()]
        if source and source.exists() and any(map(source.samefile, targets)):
            raise SkittishError(f"That would overwrite {source}.")
        exports = (outputs.wanted(*wanted, overwrite=self.force) for wanted in ((history, "history"), (flock, "flock")))
        outputs.check(self.screenshot_output, self.gif_output, *exports)
