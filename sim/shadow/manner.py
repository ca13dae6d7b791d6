"""How the player closes in: when they run, pause, bite and make each move.

Each fit takes the records of `Chase.moments`, and returns a hunter that differs only where they gave evidence.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sim.model.commands import HUNTER_TABLES, Hunter
from sim.model.tables.wolf_moves import WolfMove
from sim.shadow.dataset import FULL_NIGHT_KILLS, Array

ENOUGH_SECONDS, ENOUGH_KILLS = 3.0, 3  # Either shows the gait.
RARE = 0.05  # Running for less than this share of the time is taken for a slip of the finger.
RESTED = 0.95  # Stamina at which nobody is waiting for more.
SURELY_CLOSE = 0.7  # Of `charge_from`. Farther off, not running may only mean that the prey seemed too far.
PROMPT_SECONDS = 0.75  # A shorter wait is only a slow hand.
SLOW_TO_RUN_SECONDS = 0.3  # Less will do for a run, since a whole chase may take under a second.
PASSED_UP_SECONDS = 1.5  # Of chances not taken, for a move or the bite to count as given up.
TO_NARROW = 3.0  # The log-likelihood that a shorter range must gain.
LONGEST_PAUSE = 1.0  # Seconds. Whoever is still for longer is resting or away, and is not copied in that.
MOST_PAUSES = 0.25  # A wolf that stopped more would catch nothing that flees.
EARLIER_SECONDS = 5.0  # What the earlier shadow's pauses count for.
MAX_MOVE_TILES = HUNTER_TABLES["moves"][-1][-1]
_STAMINAS = np.arange(21) / 20
_RANGES = np.arange(1, 10 * MAX_MOVE_TILES + 1) / 10


def gait(moments: Array, hunter: Hunter) -> Hunter:
    hunting = moments[moments["free"] & moments["steering"] & np.isfinite(moments["gap"])]
    seen = hunting["seconds"][~hunting["winded"]].sum() >= ENOUGH_SECONDS or moments["killed"].sum() >= ENOUGH_KILLS
    if not (seen and len(hunting)):
        return hunter
    if hunting["running"].mean() < RARE:
        return replace(hunter, charge_from=0, hesitation=_with(hunter.hesitation, "run", 0))
    charge_from = _charge_from(hunting[hunting["running"] | (hunting["stamina"] > RESTED)])
    hunter = replace(hunter, charge_from=charge_from)
    return _run_hesitation(moments, _run_stamina(moments, hunter))


def _charge_from(able: Array) -> float:
    """The gap that best divides running from stalking, unless running is much the same at every gap."""
    able = able[np.argsort(able["gap"], kind="stable")]
    ran = able["running"].cumsum()
    split = int((ran * len(able) - ran[-1] * np.arange(1, len(able) + 1)).argmax())
    beyond = able[split + 1 :]
    if beyond["seconds"].sum() < PROMPT_SECONDS or beyond["running"].mean() > ran[split] / (split + 1) / 3:
        return Hunter.charge_from
    return round(float(able["gap"][split]), 1)


def _run_stamina(moments: Array, hunter: Hunter) -> Hunter:
    """The stamina at which the player gives up a run, and that which they then wait for."""
    running, stamina = moments["running"], moments["stamina"]
    holding_back = _holding_back(moments, SURELY_CLOSE * hunter.charge_from)
    gave_up = _after(running) & ~running & (moments["winded"] | holding_back)
    to_spare = _threshold(
        stamina[running | gave_up], gave_up[running | gave_up], _STAMINAS[:-3], hunter.stamina_to_spare
    )
    resting = _latest(gave_up) > _latest(_after(running) & ~gave_up)
    rows, least = resting & (running | holding_back), min(round(to_spare + 0.1, 2), RESTED)
    options, earlier = _STAMINAS[least <= _STAMINAS], max(hunter.stamina_to_charge, least)
    to_charge = -_threshold(-stamina[rows], running[rows], -options, -earlier)
    return replace(hunter, stamina_to_spare=to_spare, stamina_to_charge=to_charge)


def _run_hesitation(moments: Array, hunter: Hunter) -> Hunter:
    starts = max((moments["running"] & ~_after(moments["running"])).sum(), 1)
    seconds = moments["seconds"] * (moments["stamina"] >= hunter.stamina_to_charge)
    surely, wait = (
        seconds[_holding_back(moments, share * hunter.charge_from)].sum() / starts for share in (SURELY_CLOSE, 1)
    )
    return replace(hunter, hesitation=_with(hunter.hesitation, "run", wait * (surely > SLOW_TO_RUN_SECONDS)))


def _holding_back(moments: Array, tiles: float) -> Array:
    """The moments of stalking a sheep within this distance."""
    return np.asarray(moments["free"] & moments["steering"] & ~moments["running"] & (moments["gap"] < tiles))


def pauses(moments: Array, hunter: Hunter) -> Hunter:
    """Only those that break an approach count. A slow start after a meal costs no catch."""
    free, seconds = moments["free"], moments["seconds"]
    moving, still = free & moments["steering"], free & ~moments["steering"]
    spells = (~still).cumsum()  # A spell of stillness shares its number with the moment before it.
    lengths = np.bincount(spells, seconds * still)[spells[moving]]
    paused = lengths[lengths < LONGEST_PAUSE].sum()
    if not moving.any():
        return hunter
    share = (paused + hunter.pauses * EARLIER_SECONDS) / (paused + seconds[moving].sum() + EARLIER_SECONDS)
    return replace(hunter, pauses=round(min(float(share), MOST_PAUSES), 2))


def bite(moments: Array, hunter: Hunter) -> Hunter:
    """A shadow gives up biting only for a player who lets chances go, and kills well enough without."""
    kills = moments[moments["killed"]]
    chances = moments["seconds"][moments["can_bite"] & (moments["gap"] < Hunter.bite_from * moments["reach"])].sum()
    bitten = kills["biting"].sum()
    if len(kills) - bitten >= ENOUGH_KILLS * (1 + bitten) and chances > PASSED_UP_SECONDS * (1 + bitten):
        return replace(hunter, bite_from=0)
    return replace(hunter, bite_from=Hunter.bite_from) if bitten else hunter


def move(moments: Array, hunter: Hunter, row: WolfMove) -> Hunter:
    ready = moments[moments[f"ready to {row.name}"] & ~np.isnan(moments["gap"])]
    began, name = ready[f"began to {row.name}"], row.name
    least = np.sort(ready["stamina"][began])[1:2]  # The very least may have been a slip.
    if least.size and least < min(hunter.stamina_to_charge, hunter.stamina_for_moves):
        hunter = replace(hunter, stamina_for_moves=float(_STAMINAS[least >= _STAMINAS][-1]))
    ready = ready[began | (ready["stamina"] >= min(hunter.stamina_for_moves, hunter.stamina_to_charge))]
    began = ready[f"began to {name}"]
    # As a hunter reckons it: a move is due once this is under its range.
    tiles = (ready["sight"] - ready["gap"] if row.searches else ready["gap"]).clip(0, ready["sight"])

    def seconds_within(reach: float) -> float:
        return float(ready["seconds"][tiles <= reach].sum())

    reach, wait = hunter.moves.get(name) or row.tiles, hunter.hesitation.get(name, 0)
    did_without = len(ready) and moments["killed"].sum() >= FULL_NIGHT_KILLS
    if uses := int(began.sum()):
        used = float(np.quantile(tiles[began], 0.85, method="higher"))
        differs = used > reach or uses * np.log(seconds_within(reach) / seconds_within(used)) > TO_NARROW
        widest = used + 0.1 if differs else reach
        wait = seconds_within(widest) / uses
        reach, wait = (widest, wait) if wait > PROMPT_SECONDS else (_threshold(tiles, began, _RANGES, reach), 0)
    elif seconds_within(reach) > PASSED_UP_SECONDS + 2 * wait or (did_without and not row.searches):
        reach = wait = 0
    else:
        return hunter
    moves = _with(hunter.moves, name, min(reach, MAX_MOVE_TILES))
    return replace(hunter, moves=moves, hesitation=_with(hunter.hesitation, name, wait))


def _threshold(values: Array, acted: Array, options: Array, earlier: float) -> float:
    """The option with which a hunter, who acts once a value falls to it, would least often have been early or late.

    One such time may be a slip, so `earlier` is forgiven one. Of equals, the nearest to `earlier` is taken.
    """
    passed = np.full(acted.sum() + 1, np.inf)  # The lowest value that was let go before each act.
    np.minimum.at(passed, acted.cumsum()[~acted], values[~acted])
    slack, options = abs(options[1] - options[0]) / 2, np.append(options, earlier)
    late, early = options[:, None] < values[acted] - slack, options[:, None] > passed + slack
    misses = late.sum(axis=1) + early.sum(axis=1)
    misses[-1] -= 1
    return float(options[np.lexsort((abs(options - earlier), misses))[0]])


def _after(flags: Array) -> Array:
    return np.concatenate([[False], flags])[:-1]


def _latest(flags: Array) -> Array:
    """At each moment, the number of the latest that was flagged, or 0."""
    return np.maximum.accumulate(np.arange(len(flags)) * flags)


def _with(table: Mapping[str, float], name: str, value: float) -> dict[str, float]:
    """A table with this row rounded, or without it if it is 0."""
    return {key: each for key, each in {**table, name: round(float(value), 1)}.items() if each}
