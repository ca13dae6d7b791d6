"""Damages the files that people make themselves, then uses them: maps, settings, plans and a class's histories.

Each must be refused or be usable. Run it as `python -m tests.fuzz_inputs ROUNDS [FIRST_SEED [NAME]]`.
"""

import csv
import io
import json
import math
import sys
import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import sim
from game.scenes.watching.plans import comparison_of
from sim import lab
from sim.base import typed
from sim.base.outputs import Output
from sim.lab import pool
from sim.lab.trial import run_trial
from sim.study.comparison import Pair
from tests import damage
from tests.damage import pick
from tests.fuzz_files import LEVEL, REPORT_EVERY, played_on
from tests.fuzzing import Target, fuzz
from tests.host.test_maps import COLOURS
from tests.lab.test_pool import export, text_of, workbook

SETTINGS = f"""
sheep = {{ initial = 12, behaviours = ["graze", "court", "watch", "flee", "hide", "stand", "join", "bleat"] }}
terrain.map = {json.dumps(LEVEL)}
body = {{ genes = ["wool", "legs", "ears", "horns"], own = {{ armour = 0.5 }}, limit = 1.5 }}
genes.instincts = ["graze: calm 0.9", "court: able 2.2"]
pack = {{ size = 2, evolves = true, most = 3 }}
player.moves = ["pounce", "howl"]
"""
PLAN = """
name = "Fuzzed"
preset = "moor"
hunter = "chaser"
trials = 2
max_ticks = 12
seed = 3
paired = true
record_every = 4
records = ["series", "genetics"]
track = ["variation_kept"]
outcomes = ["final.legs", "eaten@8", { nerve = "pack_flank" }]
set = { world.size = 14, sheep.initial = 10, hunter.test_ticks = 4, pack.evolves = true }
vary.mating.merge = ["random", "euclidean"]
schedule = [{ at = 4, hunter = { cull_like = "stalker" } }, { every = 5, set.grass.energy = 9 }]
claims = [
    { says = "Some are born", outcome = "births", value = { min = 0 }, share = 0.5 },
    { says = "Fewer early", outcome = "eaten@8", against_outcome = "eaten", ratio = { max = 1 } },
]
conditions = [{ name = "own", hunter = { appetite.wool = 3, flank = 1, moves.howl = 4 }, published = [9, 1] }]
"""
SAMPLED_PLAN = """
preset = "meadow"
hunter = "stalker"
trials = 1
max_ticks = 8
outcomes = ["catches.chaser"]
records = ["time-shift"]
set = { world.size = 12, sheep.initial = 8, hunter.test_ticks = 3 }
conditions = [{ name = "a" }, { name = "b", set.learning.rate = 0 }]
sample.points = 3
sample.ranges = { grass.energy = [10, 30], grass.regrow_min = { log = [1, 9] } }
sample.confirm = { best = 1, trials = 2, condition = "a", against = "b", goal = "lowest" }
"""
WORDS = (
    *("moor", "paper", "none", "cull", "flanker", "censored", "sheep", "legs@0", "catches", "veterans_as_born", "a"),
    *("ancestry", "genomes", "time-shift", "series", "a.py:f", "a.shadow", "a\0b", "a" * 300, "..", "$x$", "%s{0}"),
    *("1e3", "1,5", "٣", "²", "graze", "armour: 2", "graze: calm nan", ["a", "a"], {"a": 1}, [1, 2], [{}]),
)
CELLS = (
    "",
    "0",
    "-1",
    "0.5",
    "0,5",
    "1e99",
    "9" * 400,
    "nan",
    "inf",
    "50%",
    "#REF!",
    "=1+1",
    "$x_$",
    "tick",
    "legs + ",
)
MOST_STEPS = 2000  # A plan may rightly ask for hours.


def toml_of(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{json.dumps(key)} = {toml_of(item)}" for key, item in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(toml_of, value)) + "]"
        case float() if not math.isfinite(value):
            return str(value)
    return "2027-01-04" if value is None else json.dumps(value)


def edit_toml(random, path):
    table = damage.edited_value(random, tomllib.loads(path.read_text(encoding="utf-8")), WORDS)
    table = table if isinstance(table, dict) else {}
    path.write_text("".join(f"{key} = {toml_of(value)}\n" for key, value in table.items()), encoding="utf-8")


def edit_text_map(random, path):
    """Crop it, and fill a part with one kind of tile."""
    tiles = np.array([list(row) for row in LEVEL])[: random.integers(8), : random.integers(16)]
    tiles[random.integers(3) :, random.integers(3) :] = pick(random, ".*#~#~ \t\0é")
    path.write_text("\n".join(map("".join, tiles)), encoding="utf-8")


def picture(suffix, tiles=LEVEL, mode="RGB"):
    ground = np.array([[".*#~".index(symbol) for symbol in row] for row in tiles])
    image = Image.fromarray(COLOURS[ground]).convert(mode)
    image.save(content := io.BytesIO(), Image.registered_extensions()[suffix])
    return content.getvalue()


def edit_picture(random, path):
    with Image.open(path) as image:
        pixels = np.array(image.convert("RGB"))[: 1 + random.integers(8), : 1 + random.integers(16)]
    pixels[random.integers(5) :, random.integers(9) :] = random.integers(256, size=3)
    mode = pick(random, ["RGB", "RGBA", "P", "L", "LA", "1", "I", "F", "CMYK"])
    Image.fromarray(pixels).convert(mode).save(path, "TIFF")


def edited_rows(random, rows):
    rows = [list(row) for row in rows]
    used = ["tick", "sheep", "wool", "seed", "condition", "round", "measured", "round_ticks"]
    column = pick(random, [place for place, name in enumerate(rows[0]) if name.replace(" ", "_") in used])
    cell = pick(random, CELLS)
    for row in pick(random, [rows[1:], rows[1:2], rows[-1:], [pick(random, rows)]]):
        row[column] = cell
    return pick(random, [rows, rows, rows, rows[:2], rows + rows, rows[::-1]])


def use_settings(path, _seed):
    return played_on(sim.World(sim.preset("moor", typed.read_toml(path)), 1, True))


def use_map(path, seed):
    return played_on(sim.World(sim.preset("moor", {"terrain.map": path, "sheep.initial": 1, "pack.size": 3}), 1, True))


def use_plan(path, seed):
    plan = lab.read_plan(path)
    largest = max(each.config.world.size + each.config.sheep.initial for each in plan.conditions)
    if plan.trials * len(plan.conditions) * plan.max_ticks > MOST_STEPS or largest > MOST_STEPS:
        return "too long to run"
    outcomes = [run_trial(plan.trial(condition, 0)).columns for condition in plan.conditions[:2]]
    if len(plan.conditions) > 1:
        pair = Pair(comparison_of(plan), 1)
        pair.advance_to(pair.end)
    if seed % REPORT_EVERY == 0:
        lab.write_report(lab.experiment(plan, path.parent / "out", workers=1))
    return outcomes


def use_class_file(others, path, seed):
    pool.gather([path])
    pooled = pool.gather([path, others])
    if seed % REPORT_EVERY == 0:
        pool.write_report(pooled, Output(path.parent / "class.html", "class report"))
    return [pool.verdicts(conditions) for conditions in pooled.rounds.values()]


def class_files(folder):
    for seed in range(3):
        export(folder / f"{seed}.csv", seed)
    rows = list(csv.reader((folder / "0.csv").read_text(encoding="utf-8-sig").splitlines()))
    (folder / "0.csv").unlink()
    rows = [rows[0], *(row for row in rows[1:] if int(row[0]) % 60 == 0)]
    for name, packed in (("class.csv", lambda rows: text_of(rows).encode()), ("class.xlsx", workbook)):

        def edit(random, path, packed=packed):
            path.write_bytes(packed(edited_rows(random, rows)))

        yield Target(name, packed(rows), partial(use_class_file, folder), edit)


def targets(folder):
    yield Target("map.txt", "\n".join(LEVEL).encode(), use_map, edit_text_map)
    for suffix in (".png", ".gif", ".bmp", ".tiff", ".webp", ".jpg"):
        content = picture(
            suffix,
            [row.translate(str.maketrans("*~", "..")) for row in LEVEL] if suffix in (".webp", ".jpg") else LEVEL,
        )
        yield Target(f"map{suffix}", content, use_map, edit_picture)
    yield Target("settings.toml", SETTINGS.encode(), use_settings, edit_toml)
    yield Target("plan.toml", PLAN.encode(), use_plan, edit_toml)
    yield Target("sampled-plan.toml", SAMPLED_PLAN.encode(), use_plan, edit_toml)
    yield from class_files(folder)


def main(*arguments):
    with TemporaryDirectory() as folder:
        fuzz((replace(target, checksummed=False) for target in targets(Path(folder))), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
