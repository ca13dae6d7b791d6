"""`skittish pool`. Heavy imports wait until it runs."""

import sys
from pathlib import Path

from sim.base.errors import SkittishError
from sim.base.outputs import Output


def pool(*files: Path, out: Path = Path("class.html"), measure: list[str] | None = None, force: bool = False) -> None:
    """Pool the histories that a class exported from watch mode into one report.

    Parameters
    ----------
    files
        CSV or Excel files, or folders of them.
    out
        The page to write.
    measure
        A column to compare, in place of each round's own. Repeat it for more.
    force
        Replace a file that Skittish did not write.
    """
    from sim.lab import pool as pooling

    if out.suffix.lower() not in (".html", ".htm"):
        raise SkittishError(f"{out} must be named as a .html file.")
    output = Output(out, "class report", overwrite=force)
    output.check()
    pooled = pooling.gather(files, measure or ())
    pooling.write_report(pooled, output)
    for path, reason in pooled.left_out:
        print(f"skittish: left out of {path}: {reason}", file=sys.stderr)
    for name, conditions in pooled.rounds.items():
        counts = ", ".join(f"{len(runs)} of “{condition}”" for condition, runs in conditions.items())
        print("\n  ".join([f"{name} (runs: {counts})", *pooling.verdicts(conditions)]))
    print(f"The report is in {output.path}")
