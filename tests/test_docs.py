import re

import pytest

import sim
from docs import make_settings
from game.cli import app
from sim.model import settings
from sim.study.genetics import Genetics
from tests.processes import ROOT
from tests.samples.make import FORMATS


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def test_the_settings_page_is_current():
    assert text_of("settings.md") == make_settings.page(), "Run: python -m docs.make_settings"


@pytest.mark.parametrize("page", ["python.md", "formats.md", "adaptation.md", "watching.md", "genetics.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = "".join(re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL))
    assert "\nassert " in program
    exec(compile(program, page, "exec"), {})


@pytest.mark.parametrize("page", sorted(page.name for page in ROOT.glob("docs/*.md")))
def test_every_setting_that_a_page_names_exists(page):
    sections = "|".join(sim.Config.model_fields)
    named = set(re.findall(rf"`((?:{sections})\.(?!py\b)[a-z_]+)[` ]", text_of(page)))
    members = (f"world.{name}" for name in dir(sim.World))
    shorthand, from_a_recipe = "senses.set", "moves.sidestep_tiles"
    assert named - {*settings.SETTINGS, *members, shorthand, from_a_recipe} == set()


@pytest.mark.slow
@pytest.mark.parametrize("number", range(3))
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
