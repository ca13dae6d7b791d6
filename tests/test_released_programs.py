"""What a release's manual showed must keep working.

tests/samples/programs has a folder for each release, with its Python examples, commands, plans and settings. Today's
manual may drop an example, but these copies are never edited. Left out is the one example that needs Slurm.
"""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

import sim
from game import cli
from sim import lab
from sim.replay import Recorder
from tests.processes import ROOT, python

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Cyclopts application invoked without tokens")]

SAMPLES = ROOT / "tests" / "samples"
WINDOWED = ("play", "watch", "replay")
TOO_SLOW = ("breed", "breed-taste", "shadow")
OUTPUTS = ("--out", "--save", "--save-flock", "--save-start", "--screenshot", "--gif", "--history", "--flock")


def paragraphs():
    for path in SAMPLES.glob("programs/*/commands.txt"):
        for paragraph in path.read_text(encoding="utf-8").split("\n\n")[1:]:
            title, *lines = paragraph.splitlines()
            yield pytest.param(path.parent, lines, id=f"{path.parent.name} {title.removeprefix('# ')}")


def with_option(words, option, value):
    at = words.index(option) if option in words else len(words)
    return [*words[:at], option, str(value), *words[at + 2 :]]


def shortened(words):
    """Return a command that does the same for less long, or None for one that can only be checked."""
    if words[0] == "experiment":
        if words[1].endswith(".toml"):
            return with_option(words, "--trials", 1)
        # Later commands use the paper's trial 7.
        return with_option(words, "--trials", 8) if words[1] == "paper" and "--scheduler" not in words else None
    if words[0] in WINDOWED and not {"--verify", "--history"} & set(words):
        return with_option(words, "--seconds", 0.1)
    if any(word.startswith("brain.") for word in words):
        return with_option(words, "--ticks", 5)
    return None if words[0] in TOO_SLOW else words


@pytest.mark.parametrize(
    "program", sorted(SAMPLES.glob("programs/*/*.py")), ids=lambda path: f"{path.parent.name} {path.stem}"
)
def test_a_python_example_runs(program, tmp_path):
    python(program, folder=tmp_path, PYTHONPATH=str(ROOT))


@pytest.mark.parametrize(("release", "lines"), list(paragraphs()))
def test_the_commands_run(release, lines, tmp_path, monkeypatch, capsys):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    shutil.copy(SAMPLES / "light-eater-1.shadow", tmp_path / "ann.shadow")
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(variable, "dummy")
    if any("FILE" in line for line in lines):
        with Recorder(world := sim.World(sim.preset("meadow"), seed=1, player=True), "game.replay"):
            world.run(650, "chaser")

    for line in lines:
        command, _, redirected = line.replace("FILE", "game.replay").partition(" > ")
        words = shlex.split(command)[1:]
        if not words or words[0].startswith("-"):
            typed = [*words, "--seconds", "0.1"]  # With no command, the game opens.
        else:
            cli.app.parse_args(words, exit_on_error=False)
            typed = shortened(words)
        if typed is None:
            assert words[0] != "experiment" or lab.read_plan(words[1]).conditions, line
            continue
        monkeypatch.setattr(sys, "argv", ["skittish", *typed])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        output, errors = capsys.readouterr()
        assert not ending.value.code, f"{line}: {errors}"
        assert all(Path(typed[at + 1]).exists() for at, word in enumerate(typed) if word in OUTPUTS), line
        if redirected:
            Path(redirected).write_text(output, encoding="utf-8")
