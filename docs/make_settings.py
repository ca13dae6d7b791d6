"""Writes settings.md from the code: `python -m docs.make_settings`."""

import json
import textwrap
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from sim.base import container, typed
from sim.lab.plan import MAX_CONDITIONS, MAX_TRIALS
from sim.model import settings
from sim.model.config import MAX_ANIMALS, MAX_FLOCK_GENES, MAX_PER_TILE, MAX_RUN_TICKS, MAX_SIZE, ORDERED_PAIRS
from sim.model.tables.senses import SENSE_TABLE
from sim.replay.encoding import MAX_PART_BYTES
from sim.world.world import FIXED_SETTINGS

PAGE = Path(__file__).with_name("settings.md")
PRESETS = ("paper", "poster", "meadow", "moor")
INTRODUCTION = """\
# Settings

A world's settings are a preset, then a `--config` file, then each `--set`; a later one wins. `paper` and `poster` are
the published model, `moor` is the game's world, and `meadow` is a simpler one on tiles, which headless commands default
to. [The model](model.md) explains the rules.

```sh
skittish run --preset paper --set world.size=41 --set mating.merge=random
skittish settings --preset meadow > mine.toml    # every setting, with its meaning, to edit
skittish run --config mine.toml
```

A file is TOML. It may name its own `preset`, and its keys may be dotted or nested. Keys and choices ignore case,
`-` and `_` are alike, and `41.0` or `"41"` will do for 41. A wrong setting gets one line that names it, and exit
status 2.

`python -m docs.make_settings` writes this page. A meaning that starts with a `choice:` applies only under that choice.
"""
LISTS = """\
## Lists

A list is a TOML array, or after `--set`, names with commas: `--set body.genes=wool,legs`. A sheep's genome follows from
`senses.inputs`, `sheep.behaviours` and `body.genes`. [Extending](extending.md) shows how to add to them.

An entry of `senses.inputs` is senses joined by `+`, which every network weighs. With networks and a colon in front, as
in `graze + watch: calm + hunger`, only those weigh them.
"""
SHORTHAND = """
`senses.set` is not a setting, but a short way to give three: `senses.inputs`, `senses.wolves` and `body.genes`.
`bearings` gives `paper`'s values, and `directions` gives `meadow`'s. Any of the three that is given beside it wins.
"""
LIMITS = f"""
## Limits

Each is refused by name before memory is taken.

| What | At most |
| --- | --- |
| A world | {MAX_SIZE:,} × {MAX_SIZE:,} tiles, {MAX_ANIMALS:,} sheep and as many wolves |
| A flock's genes, in all | {MAX_FLOCK_GENES:,}, which only a [torch brain](brains.md) can reach |
| A run | {MAX_RUN_TICKS:,} ticks |
| A [plan](experiments.md#plans) | {MAX_CONDITIONS:,} conditions, and {MAX_TRIALS:,} trials in all |
| A settings or plan file | {typed.MAX_TOML_BYTES:,} bytes |
| A world, flock or shadow file, unpacked | {container.MAX_UNPACKED_BYTES // 2**30} GiB, which holds the largest world |
| A part of a replay, unpacked | {MAX_PART_BYTES // 2**30} GiB |

A world that grows past its limit stops with an error at the end of that tick, and `--save` still saves it.
Making, stepping once and saving a `paper` world at the limit on sheep, or on genes, peaks at 6 to 8 GB of memory.
"""


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def cell(value: object) -> str:
    if isinstance(value, list):
        return (
            "see [Lists](#lists)" if any("+" in item or ":" in item for item in value) else ", ".join(value) or "none"
        )
    return json.dumps(value).strip('"').removesuffix(".0")


def lists(presets: list[dict[str, Any]]) -> list[str]:
    suits = {"any": "any", "tiles": "`turn`, `compass`", "free": "`free`"}
    lines = [LISTS, row("Sense", "Meaning", "`sheep.moves`"), row(*["---"] * 3)]
    for sense in SENSE_TABLE.values():
        lines.append(row(f"`{sense.name}`", sense.meaning, "`compass`" if sense.directional else suits[sense.suits]))
    lines += ["", row("Preset", "Setting", "Entries"), row(*["---"] * 3)]
    for name, preset in zip(PRESETS, presets, strict=True):
        keys = [key for key, value in preset.items() if "#lists" in cell(value)]
        lines += [row(f"`{name}`", f"`{key}`", code(preset[key])) for key in keys]
    return [*lines, SHORTHAND]


def page() -> str:
    presets = [settings.preset(name).flat() for name in PRESETS]
    lines = [INTRODUCTION]
    for section, keys in groupby(settings.SETTINGS, lambda key: key.partition(".")[0]):
        lines += [f"## {section}\n", row("Setting", "Meaning", "Allowed", *PRESETS), row(*["---"] * (3 + len(PRESETS)))]
        for key in keys:
            values = [cell(preset[key]) for preset in presets]
            lines.append(
                row(f"`{key}`", str(settings.SETTINGS[key].description), settings.allowed_values(key), *values)
            )
        lines.append("")
    lines += lists(presets)
    lines += [
        "## Changing a world that exists\n",
        "`run --load`, `World.configure` and the sandbox can change all but:\n",
    ]
    lines.append(textwrap.fill(f"{code(FIXED_SETTINGS)}.", 120) + "\n")
    lines += ["## Settings that must agree\n", *(f"- `{low}` ≤ `{high}`" for low, high in ORDERED_PAIRS)]
    lines.append(f"- `sheep.initial` and `wolves.initial` ≤ {MAX_PER_TILE} × `world.size`²")
    lines.append("\nSome choices need another, as the behaviour `hide` needs `sheep.moves = free`.")
    return "\n".join([*lines, LIMITS])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
