"""Writes settings.md, whose limits come from the code: `python -m docs.make_settings`."""

import textwrap
from pathlib import Path

from sim.base import container, typed
from sim.lab.plan import MAX_CONDITIONS, MAX_TRIALS
from sim.model.config import (
    MAX_ANIMALS,
    MAX_FLOCK_GENES,
    MAX_FOUNDERS_PER_TILE,
    MAX_PER_TILE,
    MAX_RUN_TICKS,
    MAX_SIZE,
    SMALL_FLOCK,
)
from sim.replay.encoding import MAX_PART_BYTES
from sim.world.world import FIXED_SETTINGS

PAGE = Path(__file__).with_name("settings.md")
FIXED = textwrap.fill(", ".join(f"`{key}`" for key in FIXED_SETTINGS), 120)


def page() -> str:
    return f"""\
<!-- Written by make_settings.py -->

# Settings

A world starts from a preset. A `--config` file changes that, and each `--set` changes the result.

```sh
skittish run --preset paper --set world.size=41 --set mating.merge=random
skittish settings --preset moor > mine.toml
skittish run --config mine.toml
```

`skittish settings` is the full reference. It prints every setting with its meaning, its range and its value in that
preset, as a file that you can edit. [The model](model.md) explains the rules behind them.

## Presets

| Preset | World | The default for |
|---|---|---|
| `moor` | The game's, with terrain and eight behaviours | `play` and `watch` |
| `meadow` | A smaller one on tiles, where sheep can only run | Other commands, `--config` files and `sim.preset()` |
| `paper` | The published model | Plans |
| `poster` | The variant on the paper's poster | |

## Writing a setting

A settings file is TOML, in UTF-8 or UTF-16, and may name its own `preset`. Keys and choices ignore case, and `-` and
`_` are alike. A whole number may be written `25000`, `25_000` or `2.5e4`, but `25.000` is refused as ambiguous.
Settings that contradict each other are refused by name.

After `--set`, a list is names with commas, as in `--set body.genes=wool,legs`. Three lists decide what is in a sheep's
genome: `body.genes`, `sheep.behaviours` and `senses.inputs`. [`senses.py`](../sim/model/tables/senses.py) describes
each sense. `senses.set` is a shorthand that gives `paper`'s senses and body with `bearings`, and `meadow`'s with
`directions`.

## Changing a world that exists

`run --load`, `World.configure` and a plan's schedule can change every setting but these:

{FIXED}.

## Limits

Anything larger is refused before memory is taken. Crowds are limited because a tile costs the square of its crowd.

| What | At most |
|---|---|
| A world | {MAX_SIZE:,} × {MAX_SIZE:,} tiles, {MAX_ANIMALS:,} sheep and as many wolves |
| Sheep or wolves at the start | {MAX_PER_TILE} a tile, or {MAX_FOUNDERS_PER_TILE} in a flock of over {SMALL_FLOCK:,} |
| Sheep later on | {MAX_PER_TILE} a tile, or {2 * SMALL_FLOCK:,} if that is more |
| A flock's genes, in all | {MAX_FLOCK_GENES:,} |
| A run | {MAX_RUN_TICKS:,} ticks |
| A plan | {MAX_CONDITIONS:,} conditions and {MAX_TRIALS:,} trials |
| A settings or plan file | {typed.MAX_TOML_BYTES:,} bytes |
| A saved world or flock, unpacked | {container.MAX_UNPACKED_BYTES // 2**30} GiB |
| A part of a replay, unpacked | {MAX_PART_BYTES // 2**30} GiB |

A world that grows past its limit stops with an error, and `--save` still saves it. A `paper` world at the limit needs 6
to 8 GB of memory.
"""


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
