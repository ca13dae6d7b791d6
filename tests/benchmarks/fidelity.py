"""How like its teacher a shadow hunts: `python -m tests.benchmarks.fidelity`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import sim
from sim.shadow.lessons import learn_from
from tests.shadow.teachers import CLUMSY, record, results

HELD_OUT = range(1000, 1030)


def main():
    print("| Teacher | Appetite learned | Kills a minute | Time running | Wool at the end |\n|---|---|---|---|---|")
    for teacher in (*sim.HUNTERS, CLUMSY):
        with TemporaryDirectory() as folder:
            learned = learn_from([record(teacher, Path(folder) / "game.replay", seed=999)]).shadow
        pair = [results(hunter, HELD_OUT) for hunter in (teacher, learned)]
        cells = [
            " → ".join(format(games[name].mean(), style) for games in pair)
            for name, style in (("kills", ".1f"), ("running", ".0%"), ("wool", ".2f"))
        ]
        appetite = ", ".join(f"{trait} {tiles:.0f}" for trait, tiles in learned.appetite.items()) or "none"
        print(f"| `{teacher}` | {appetite} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
