"""Finds all the recordings of one hunt. Each Continue starts another, from a state that the last passed through."""

from contextlib import suppress
from pathlib import Path

from sim.base.errors import SkittishError
from sim.replay import Playback, Recording, library


def leading_up_to(latest: Path) -> list[Recording]:
    """Those that are still in its folder, earliest first, and then that one."""
    chain = [Recording(latest)]
    while chain[0].moments[0] > 0 and (earlier := _before(chain[0])):
        chain.insert(0, earlier)
    return chain


def _before(later: Recording) -> Recording | None:
    for path in library.newest_first(later.path.parent):
        with suppress(SkittishError):  # Another game's recording may be damaged, or newer.
            if _leads_to(earlier := Recording(path), later):
                return earlier
    return None


def _leads_to(earlier: Recording, later: Recording) -> bool:
    start, state = later.moments[0], later.hashes[0]
    if earlier.title != later.title or not earlier.moments[0] < start <= earlier.moments[-1]:
        return False
    if state in earlier.hashes.values():
        return True
    playback = Playback(earlier)  # After a crash, the save is from a dawn somewhere within it.
    playback.seek(start)
    return playback.world.state_hash() == state
