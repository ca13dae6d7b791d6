"""Turns the names in a world's settings into the tables of numbers that compiled code reads."""

from functools import lru_cache
from typing import Any

import numpy as np

from sim.engine.backend.lanes import LANES
from sim.engine.state import lookups
from sim.engine.state.arrays import NO_ACTION, Array
from sim.engine.state.records import Feed, MoveRules, ProbeRow, Scene
from sim.model.config import Config
from sim.model.genome import Layout, default_genes, layout_of, plastic_weights, shared_weights
from sim.model.situations import Situation, probes_on_tiles, probes_roaming
from sim.model.tables.habits import Habit
from sim.model.tables.senses import SENSE_TABLE
from sim.model.tables.wolf_moves import WOLF_MOVES
from sim.model.terms import BODY_GENES, HABITS, NOBODY
from sim.model.traits import habits_of


@lru_cache(32)
def tables_of(config: Config) -> dict[str, Array]:
    """Arrays of `State`, by name. Worlds with the same settings share them, so nothing may write to them."""
    size, layout = config.world.size, layout_of(config)
    ranks, ranked_offsets = lookups.window_ranks(min(lookups.REACH, size // 2))
    open_outputs = np.flatnonzero([action.listed_as not in config.sheep.barred for action in layout.actions]).astype(
        np.int8
    )
    only_actions = np.full(layout.shape[1], NO_ACTION, np.float32)
    only_actions[open_outputs] = 0
    body = [layout.profile.index(gene) if gene in layout.body else NOBODY for gene in BODY_GENES]

    mutation = np.zeros((2, max(len(layout.profile), len(layout.seen), len(layout.tastes)) + LANES), np.float32)
    mutation[0, : len(layout.profile)] = config.genes.weight_mutation
    mutation[1, : len(layout.tastes)] = config.genes.preference_mutation
    mutation[0, [layout.profile.index(gene) for gene in layout.body]] = config.genes.body_mutation
    return {
        "ghosts": lookups.ghosts(size),
        "ranks": ranks,
        "ranked_offsets": ranked_offsets,
        "noise": lookups.noise_quantiles(config.genes.noise),
        "actions": np.array(layout.actions, np.int8),
        "open_outputs": open_outputs,
        "only_actions": only_actions,
        "plastic": plastic_weights(layout, config.learning.weights),
        "shares_weights": shared_weights(layout),
        "body_genes": np.array(body, np.int16),
        "own_costs": np.array([*config.body.own_costs.values()], np.float64),
        "mutation": mutation,
        "instincts": np.array(default_genes(config), np.float32),
        "move_rules": _move_rules(config),
        **_connections(layout),
        **_probes(layout, tuple(habits_of(config)), config.sheep.roam, min(size, 6), tuple(open_outputs.tolist())),
    }


@lru_cache(32)
def _connections(layout: Layout) -> dict[str, Array]:
    """Which gene is behind each weight, and which inputs each sense goes into."""
    wiring, senses = np.full(layout.shape, NOBODY, np.int16), np.full(layout.shape, NOBODY)
    for scorer in layout.scorers:
        rows, outputs = slice(len(scorer.features)), layout.outputs(scorer)
        wiring[rows, outputs] = np.array(layout.weights(scorer))[:, None]
        senses[rows, outputs] = np.array([list(SENSE_TABLE).index(sense) for sense in scorer.features])[:, None]
    rows_of_feeds = [
        (np.where(lanes == sense, -1, 0), sense * LANES, block * LANES, order == 0)
        for block, lanes in enumerate(senses.reshape(-1, LANES))
        for order, sense in enumerate(np.unique(lanes[lanes != NOBODY]))
    ]
    return {"wiring": wiring, "feeds": np.array(rows_of_feeds, Feed.dtype)}


@lru_cache(32)
def _probes(
    layout: Layout, habits: tuple[Habit, ...], roam: bool, size: int, open_outputs: tuple[int, ...]
) -> dict[str, Array]:
    """Those that share a situation adjoin, so that a sheep's networks are run once for each."""
    probes = [probe for habit in habits for probe in (probes_roaming(habit) if roam else probes_on_tiles(habit, size))]
    scenes = {situation: row for row, situation in enumerate(dict.fromkeys(probe.situation for probe in probes))}
    if roam:
        probes.sort(key=lambda probe: scenes[probe.situation])
    fitting = np.full((len(probes), 2, layout.shape[1]), NO_ACTION, np.float32)
    for masks, probe in zip(fitting, probes, strict=True):
        for output in open_outputs:
            masks[int(layout.actions[output] not in probe.fitting), output] = 0
    rows = [(scenes[probe.situation], HABITS.index(probe.habit), probe.weight, probe.sharpness) for probe in probes]
    return {
        "scenes": np.array([_scene(situation) for situation in scenes], Scene.dtype),
        "probes": np.array(rows, ProbeRow.dtype),
        "fitting": fitting,
    }


def _scene(situation: Situation) -> tuple[Any, ...]:
    energy, sheep, wolf, grass, *rest = situation
    return [(place is not None, *(place or (0, 0))) for place in (sheep, wolf, grass)], energy, *rest


def _move_rules(config: Config) -> Array:
    rules, substeps = np.zeros(len(WOLF_MOVES), MoveRules.dtype), config.pace.substeps
    for row, move in enumerate(WOLF_MOVES):
        stamina, tiles, ticks, rest, lasts = (
            getattr(config.moves, f"{move.name}_{name}", 0) for name in ("stamina", "tiles", "ticks", "rest", "lasts")
        )
        allowed = move.name in config.player.moves
        rules[row] = (
            allowed,
            move.searches,
            stamina,
            tiles,
            max(round(ticks * substeps), 1),
            round(rest * substeps),
            lasts,
        )
    return rules
