"""A way of hunting in plain words. Each phrase can follow "it" or "your pack"."""

from sim.model.commands import Hunter
from sim.model.config import Config
from sim.study.wording import end_of, listed

CLEAR_APPETITE = 3  # Tiles.
SHORT_CHARGE = 6  # Tiles.
SELDOM_SECONDS, SELDOM_RUN_SECONDS = 3, 1  # Of hesitation.


def tastes(hunter: Hunter) -> str:
    """Whom a hunter goes for, strongest appetite first."""
    strongest = sorted(hunter.appetite.items(), key=lambda item: -abs(item[1]))
    words = [end_of(trait, tiles).adjective for trait, tiles in strongest if abs(tiles) >= CLEAR_APPETITE]
    return f"{', '.join(words)} sheep" if words else "whichever sheep is nearest"


def habits(hunter: Hunter, config: Config | None = None) -> list[str]:
    """Whom it picks, how it approaches and its moves. With `config`, only what it can do in that world."""
    phrases = [f"goes for {tastes(hunter)}"]
    if hunter.pursuit:
        return phrases
    phrases.append(_approach(hunter))
    if hunter.flank > 0 and (config is None or config.sheep.roam):
        phrases.append("gets behind horns")
    for move, tiles in hunter.moves.items():
        if tiles > 0 and (config is None or move in config.player.moves):
            phrases.append(f"{move}s" + " now and then" * (hunter.hesitation.get(move, 0) >= SELDOM_SECONDS))
    return phrases


def describe(hunter: Hunter, config: Config | None = None) -> str:
    """Such as "goes for light sheep, creeps up and pounces"."""
    return listed(habits(hunter, config))


def _approach(hunter: Hunter) -> str:
    if hunter.charge_from < 1:
        return "creeps up"
    if hunter.charge_from < SHORT_CHARGE:
        return "creeps close before it runs"
    if hunter.hesitation.get("run", 0) >= SELDOM_RUN_SECONDS:
        return "runs now and then"
    return "runs in bursts" if hunter.stamina_to_spare > 0.4 else "runs them down"
