"""How the player closes in: when they run, pause, bite and make each move.

Each function takes the records of `Chase.moments`, and returns a hunter that differs only where they gave evidence.
"""

from dataclasses import replace

import numpy as np

from sim.model.commands import Hunter
from sim.model.tables.wolf_moves import WolfMove
from sim.shadow.dataset import Array

ENOUGH_SECONDS = 3.0  # Of chances to run, for the gait to count as seen.
RARE = 0.05  # Running for less than this share of the time is taken for a slip of the finger.
ALWAYS = 64  # Tiles: beyond any hunter's sight.
PROMPT_SECONDS = 0.75  # A shorter wait is only a slow hand.
PASSED_UP_SECONDS = 1.5  # Of chances not taken, for a move to count as given up.
LONGEST_PAUSE = 2.0  # Seconds. Whoever is still for longer is resting or away, and is not copied in that.
ENOUGH_KILLS = 3


def gait(moments: Array, hunter: Hunter) -> Hunter:
    hunting = moments[moments["free"] & moments["steering"] & np.isfinite(moments["gap"])]
    if hunting["seconds"][~hunting["winded"]].sum() < ENOUGH_SECONDS and moments["killed"].sum() < ENOUGH_KILLS:
        return hunter
    waits = {name: seconds for name, seconds in hunter.hesitation.items() if name != "run"}
    if hunting["running"].sum() <= RARE * len(hunting):
        return replace(hunter, charge_from=0, hesitation=waits)
    charge_from = _charge_from(hunting[hunting["running"] | (hunting["stamina"] > 0.95)])
    close = hunting["gap"] < charge_from
    running, stamina = hunting["running"], hunting["stamina"]
    starts, stops = _begins(running), _begins(~running)
    gave_up = stamina[stops & close | stops & hunting["winded"]]
    if not (starts.any() and gave_up.size):
        return replace(hunter, charge_from=charge_from)
    to_spare = min(np.median(gave_up), np.quantile(stamina[running], RARE))
    to_charge = max(np.quantile(stamina[starts], 0.25), to_spare + 0.1)
    hung_back = hunting["seconds"][close & ~running & (stamina >= min(to_charge, 1))].sum()
    if (wait := hung_back / starts.sum()) > PROMPT_SECONDS:
        waits["run"] = round(wait, 1)
    return replace(
        hunter,
        charge_from=charge_from,
        stamina_to_charge=min(_twentieths(to_charge), 1),
        stamina_to_spare=_twentieths(to_spare) if to_spare > 0.15 else 0,
        hesitation=waits,
    )


def _charge_from(able: Array) -> float:
    """The gap that best divides running from stalking, unless running is much the same at every gap."""
    able = able[np.argsort(able["gap"], kind="stable")]
    ran, share = able["running"].cumsum(), able["running"].mean()
    split = int((ran - share * np.arange(1, len(able) + 1)).argmax())
    beyond = able[split + 1 :]
    if beyond["seconds"].sum() < ENOUGH_SECONDS / 2 or beyond["running"].mean() > ran[split] / (split + 1) / 3:
        return ALWAYS
    return round(float(able["gap"][split]), 1)


def pauses(moments: Array, hunter: Hunter) -> Hunter:
    free = moments[moments["free"]]
    if (steering := free["seconds"][free["steering"]].sum()) < ENOUGH_SECONDS:
        return hunter
    lengths = np.bincount(free["steering"].cumsum(), free["seconds"] * ~free["steering"])
    still = lengths[lengths < LONGEST_PAUSE].sum()
    return replace(hunter, pauses=round(still / (still + steering), 2))


def bite(moments: Array, hunter: Hunter) -> Hunter:
    """A shadow gives up biting only for a player who kills well enough without."""
    kills = moments[moments["killed"]]
    if kills["biting"].any():
        return replace(hunter, bite_from=Hunter.bite_from)
    return replace(hunter, bite_from=0) if len(kills) >= ENOUGH_KILLS else hunter


def move(moments: Array, hunter: Hunter, row: WolfMove) -> Hunter:
    ready = moments[moments[f"ready to {row.name}"] & ~np.isnan(moments["gap"])]
    began = ready[f"began to {row.name}"]
    # As a hunter reckons it: a move is due once this is under its range.
    tiles = ready["sight"] - ready["gap"] if row.searches else ready["gap"]
    tiles = tiles.clip(0, ready["sight"])
    ranges = {name: each for name, each in hunter.moves.items() if name != row.name}
    waits = {name: each for name, each in hunter.hesitation.items() if name != row.name}
    usual, usual_wait = hunter.moves.get(row.name) or row.tiles, hunter.hesitation.get(row.name, 0)
    if not began.any():
        given_up = ready["seconds"][tiles < usual].sum() > PASSED_UP_SECONDS + 2 * usual_wait
        return replace(hunter, moves=ranges, hesitation=waits) if given_up else hunter

    stamina = float(np.quantile(ready["stamina"][began], 0.25))
    fit = ready["stamina"] >= min(stamina, hunter.stamina_to_charge)
    reach = float(np.quantile(tiles[began], 0.85)) + 0.1
    if (wait := ready["seconds"][fit & (tiles < reach)].sum() / began.sum()) > PROMPT_SECONDS:
        waits[row.name] = round(wait, 1)
    else:
        reach = _prompt_range(tiles[fit | began], began[fit | began], usual)
    return replace(hunter, moves=ranges | {row.name: min(round(reach, 1), ALWAYS)}, hesitation=waits)


def _prompt_range(tiles: Array, began: Array, usual: float) -> float:
    """The range at which a hunter would least often have been early or late. Of equals, the nearest to usual."""
    passed = np.full(began.sum() + 1, np.inf)  # The best chance that was let go before each use.
    np.minimum.at(passed, began.cumsum()[~began], tiles[~began])
    ranges = np.arange(1, 10 * ALWAYS + 1) / 10
    misses = (ranges[:, None] < tiles[began]).sum(axis=1) + (ranges[:, None] > passed).sum(axis=1)
    return float(ranges[np.lexsort((abs(ranges - usual), misses))[0]])


def stamina_for_moves(moments: Array, hunter: Hunter) -> Hunter:
    began = np.any([moments[f"began to {name}"] for name in hunter.moves], axis=0)
    if not began.any():
        return hunter
    least = _twentieths(np.quantile(moments["stamina"][began], 0.25))
    return replace(hunter, stamina_for_moves=least if least < hunter.stamina_to_charge else 1)


def _begins(flags: Array) -> Array:
    return np.asarray(flags & ~np.concatenate([[True], flags[:-1]]))


def _twentieths(share: float) -> float:
    return round(share * 20) / 20
