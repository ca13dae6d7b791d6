"""Writes settings.md from the code: `python -m docs.make_settings`."""

import json
from itertools import groupby
from pathlib import Path

from sim import settings
from sim.config import MAX_PER_TILE, ORDERED_PAIRS

PAGE = Path(__file__).with_name("settings.md")
PRESETS = ("paper", "poster", "meadow")
INTRODUCTION = """\
# Settings

A world's settings are a preset, then a `--config` file, then each `--set`; a later one wins. `paper` and `poster` are
the published model, and `meadow`, the default, is the game's world. [The model](model.md) explains the rules.

```sh
skittish run --preset paper --set world.size=41 --set mating.merge=random
skittish settings --preset meadow > mine.toml    # every setting, with its meaning, to edit
skittish run --config mine.toml
```

A file is UTF-8 TOML of at most {file_limit:,} bytes. It may name its own `preset`, and its keys may be dotted or
nested. Keys and choices ignore case, `-` and `_` are alike, and `41.0` will do for 41. A wrong setting gets one line
that names it, and exit status 2.

`python -m docs.make_settings` writes this page. A meaning that starts with a `choice:` applies only under that choice.
"""


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def page() -> str:
    presets = [settings.preset(name).flat() for name in PRESETS]
    lines = [INTRODUCTION.format(file_limit=settings.MAX_TOML_BYTES)]
    for section, keys in groupby(settings.SETTINGS, lambda key: key.partition(".")[0]):
        lines += [f"## {section}\n", row("Setting", "Meaning", "Allowed", *PRESETS), row(*["---"] * (3 + len(PRESETS)))]
        for key in keys:
            values = [json.dumps(preset[key]).strip('"').removesuffix(".0") for preset in presets]
            lines.append(
                row(f"`{key}`", str(settings.SETTINGS[key].description), settings.allowed_values(key), *values)
            )
        lines.append("")
    lines += ["## Settings that must agree\n", *(f"- `{low}` ≤ `{high}`" for low, high in ORDERED_PAIRS)]
    lines.append(f"- `sheep.initial` and `wolves.initial` ≤ {MAX_PER_TILE} × `world.size`²")
    lines.append("\nSome choices need another, as `senses.set = directions` needs `sheep.moves = compass`.")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
