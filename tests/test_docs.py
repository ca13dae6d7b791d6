import re
import shlex
from importlib import import_module

import pytest

import sim
from docs import make_settings
from game.cli import app
from sim.model import settings
from sim.study.genetics import Genetics
from tests.processes import ROOT
from tests.samples.make import FORMATS

PAGES = sorted(page.name for page in ROOT.glob("docs/*.md"))


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def test_the_settings_page_is_current():
    assert text_of("settings.md") == make_settings.page(), "Run: python -m docs.make_settings"


def test_the_settings_command_gives_each_settings_meaning_range_and_value(capsys):
    """The manual leaves these to it."""
    app(["settings", "--preset", "moor"], result_action="return_value")
    printed = capsys.readouterr().out
    for key, field in settings.SETTINGS.items():
        assert f"# {field.description} Allowed: {settings.allowed_values(key)}.\n{key} = " in printed


@pytest.mark.parametrize(
    "page",
    [
        *("python.md", "formats.md", "watching.md", "genetics.md"),
        *(pytest.param(page, marks=pytest.mark.slow) for page in ("developing.md", "shadow.md", "brains.md")),
    ],
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = "".join(re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL))
    assert "\nassert " in program
    exec(compile(program, page, "exec"), {})


@pytest.mark.parametrize("page", PAGES)
def test_every_setting_that_a_page_names_exists(page):
    sections = "|".join(sim.Config.model_fields)
    named = set(re.findall(rf"`((?:{sections})\.(?!py\b)[a-z_]+)[` ]", text_of(page)))
    members = (f"world.{name}" for name in dir(sim.World))
    shorthand, from_a_recipe = "senses.set", "moves.sidestep_tiles"
    assert named - {*settings.SETTINGS, *members, shorthand, from_a_recipe} == set()


@pytest.mark.slow
@pytest.mark.parametrize("number", range(2))
def test_each_embedding_example_is_short_and_runs_alone(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = re.findall(r"```python\n(.*?)```", text_of("embedding.md"), re.DOTALL)[number]
    assert "\nassert " in program
    assert program.count("\n") < 40
    exec(compile(program, "embedding.md", "exec"), {})


def test_the_api_page_names_every_member_of_a_world_and_every_column_of_its_sheep():
    members = [name for name in dir(sim.World) if not name.startswith("_")]
    columns = sim.World(sim.preset(), seed=1).sheep.dtype.names
    assert {*members, *columns} - set(re.findall(r"\w+", text_of("python.md"))) == set()


def test_the_genetics_page_names_every_column():
    batches = []
    Genetics(sim.World(sim.preset("meadow"), seed=1), 20, batches.append).finish()
    columns = {re.sub(r"\..*", ".TRAIT", name) for name in batches[0]}
    assert columns - set(re.findall(r"`([\w.]+)`", text_of("genetics.md"))) == set()


@pytest.mark.parametrize("page", PAGES)
def test_every_command_is_understood(page):
    text = text_of(page).replace("NUMBER", "1")
    for command in re.findall(r"^skittish ([^>\n]+)", text, re.MULTILINE):
        words = shlex.split(command, comments=True)
        app.parse_args(["play", *words] if words[0].startswith("-") else words, exit_on_error=False)


def test_every_module_that_the_manual_sends_a_reader_to_has_a_description():
    text = "".join(map(text_of, PAGES))
    modules = re.findall(r"pydoc ([\w.]+)", text) + re.findall(r"`([\w.]+)` \|$", text_of("formats.md"), re.MULTILINE)
    assert modules
    assert all(import_module(name).__doc__ for name in modules)


def test_the_readme_leads_to_every_page():
    assert set(re.findall(r"\(docs/(\w+\.md)", (ROOT / "README.md").read_text(encoding="utf-8"))) == set(PAGES)


def test_the_commands_page_names_every_command():
    assert {name for name in app if not name.startswith("-")} <= set(re.findall(r"`([\w-]+)`", text_of("commands.md")))


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_formats_page_gives_the_present_versions():
    listed = dict(re.findall(r"^\| \[?`(?:\w+\.)?(\w+)`\S* \| (\d+) \|", text_of("formats.md"), re.MULTILINE))
    assert listed.items() >= {(suffix[1:], str(kind.version)) for suffix, kind in FORMATS.items()}
