"""The one rule: replace only a file that Skittish wrote, of the same kind, and never lose finished work."""

import io
import shutil
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sim.base import outputs, provenance, store
from sim.base.errors import SkittishError
from sim.base.outputs import DivertedError, Output, OutputFolder, RefusedError

SAMPLES = Path(__file__).parent.parent / "samples"


def picture(form, shade):
    file = io.BytesIO()
    Image.new("RGB", (9, 9), (shade, 0, 0)).save(file, form, lossless=True)
    return file.getvalue()


CONTENTS = {form: [picture(form, shade) for shade in (10, 200)] for form in ("PNG", "GIF", "WEBP")}
CONTENTS |= {"CSV": [b"a\n1\n", b"a\n2\n"], "HTML": [b"<p>1", b"<p>2"], "JSON": [b"1", b"[2]"]}
each_form = pytest.mark.parametrize("form", CONTENTS)


@pytest.fixture
def held_open(monkeypatch):
    """As on Windows, where a file that a spreadsheet has open can be read but not replaced."""

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    return lambda: monkeypatch.setattr(Path, "replace", refuse)


@each_form
def test_our_own_file_of_the_same_kind_is_replaced(form, tmp_path):
    Output(tmp_path / "f", "chart").write(CONTENTS[form][0])
    first = (tmp_path / "f").read_bytes()
    Output(tmp_path / "f", "chart").write(CONTENTS[form][1])
    assert (tmp_path / "f").read_bytes() != first


@each_form
@pytest.mark.parametrize("history", ["theirs", "edited", "another kind"])
def test_any_other_file_is_refused_unless_overwritten(form, history, tmp_path):
    path, (first, second) = tmp_path / "f", CONTENTS[form]
    Output(path, "sketch" if history == "another kind" else "chart").write(first)
    if history == "theirs":
        path.write_bytes(second)
    elif history == "edited":
        content = bytearray(path.read_bytes())
        content[min(20, len(content) - 1)] ^= 1  # A picture keeps its seal.
        path.write_bytes(content)
    before = path.read_bytes()
    for attempt in (Output(path, "chart").check, lambda: Output(path, "chart").write(first)):
        with pytest.raises(RefusedError, match="--force"):
            attempt()
    assert path.read_bytes() == before
    Output(path, "chart", overwrite=True).write(first)
    assert provenance.origin(path, tmp_path).kind == "chart"


@pytest.mark.parametrize("form", ["PNG", "GIF", "WEBP"])
def test_a_sealed_picture_looks_the_same_and_needs_no_manifest(form, tmp_path):
    Output(tmp_path / "f", "chart").write(CONTENTS[form][1])
    Image.open(tmp_path / "f").verify()
    assert Image.open(tmp_path / "f").convert("RGB").getcolors() == [(81, (200, 0, 0))]
    assert [path.name for path in tmp_path.iterdir()] == ["f"]


@pytest.mark.parametrize(
    ("sample", "words"),
    [
        ("meadow-1.replay", "a Skittish replay, not a world"),
        ("experiment-1.sqlite", "a Skittish experiment, not a world"),
        ("paper-1.flock", "a Skittish flock, not a world"),
        ("settings-1.json", "is not a Skittish world"),
    ],
)
def test_a_save_replaces_no_other_kind(sample, words, tmp_path):
    path = Path(shutil.copy(SAMPLES / sample, tmp_path))
    with pytest.raises(RefusedError, match=words):
        store.write(path, "world", 1, {}, {})
    assert path.read_bytes() == (SAMPLES / sample).read_bytes()
    store.write(path, "world", 1, {"n": np.int64(2)}, {}, overwrite=True)
    assert store.read(path, "world", 1)[0]["n"] == 2


def test_a_file_from_a_later_release_is_left_alone(tmp_path):
    store.write(tmp_path / "f", "world", 99, {}, {})
    with pytest.raises(RefusedError, match="newer"):
        store.write(tmp_path / "f", "world", 1, {}, {})


@pytest.mark.parametrize("other", ["Á.npz", unicodedata.normalize("NFD", "á.npz"), "sub/../á.npz"])
def test_names_that_are_one_file_on_some_disk_are_refused(other, tmp_path):
    (tmp_path / "sub").mkdir()
    with pytest.raises(SkittishError, match="same file"):
        outputs.check(Output(tmp_path / "á.npz", "world"), None, Output(tmp_path / other, "flock"))


def test_work_lands_beside_a_file_that_is_held_open(tmp_path, held_open):
    store.write(tmp_path / "a.world", "world", 1, {"n": 1}, {})
    held_open()
    with pytest.raises(DivertedError, match=r"Access is denied.*a-2\.world"):
        store.write(tmp_path / "a.world", "world", 1, {"n": 2}, {})
    assert {path.name: store.read(path, "world", 1)[0]["n"] for path in tmp_path.iterdir()} == {
        "a.world": 1,
        "a-2.world": 2,
    }


@pytest.mark.parametrize("how", ["write", "save"])
def test_work_lands_beside_a_file_that_appeared_meanwhile(how, tmp_path):
    output = Output(tmp_path / "f", "world")
    output.check()
    output.path.write_text("mine")
    work = {"write": b"work", "save": lambda path, **how: store.write(path, "world", 1, {}, {}, **how)}
    with pytest.raises(DivertedError, match="f-2"):
        getattr(output, how)(work[how])
    assert (tmp_path / "f").read_text() == "mine"
    assert provenance.origin(tmp_path / "f-2", tmp_path).kind == "world"


def test_a_folder_goes_on_past_a_file_that_is_held_open(tmp_path, held_open, caplog):
    folder = OutputFolder(tmp_path, "result")
    folder.output("trials.csv").write(b"old")
    held_open()
    folder.output("trials.csv").write(b"new")
    assert (tmp_path / "trials-2.csv").read_text() == "new"
    assert "trials-2.csv" in caplog.text


def test_a_folder_knows_its_own_files_wherever_it_is_moved(tmp_path):
    for name in ("trees/a.csv", "trees/b.csv"):
        OutputFolder(tmp_path / "old", "result").output(name).write(name.encode())
    folder = OutputFolder((tmp_path / "old").rename(tmp_path / "new"), "result")
    folder.check(["trees/*.csv", "absent.csv"])
    (folder.path / "trees/b.csv").write_text("edited")
    folder.adopt(["trees/*.csv"])
    with pytest.raises(RefusedError, match=r"b\.csv"):
        folder.check(["trees/*.csv"])
    for name in ("trees/a.csv", "trees/b.csv", "absent.csv"):
        folder.remove(name)
    assert [path.name for path in (folder.path / "trees").iterdir()] == ["b.csv"]


def test_a_folder_is_not_adopted_once_it_has_been_begun(tmp_path):
    folder = OutputFolder(tmp_path, "result")
    folder.check(["series.csv"])
    (tmp_path / "series.csv").write_text("mine")
    folder.adopt(["series.csv"])
    with pytest.raises(RefusedError):
        folder.check(["series.csv"])


def test_a_tilde_is_the_home_folder_in_python_too(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    store.write("~/f", "world", 1, {"n": 1}, {})
    assert store.read("~/f", "world", 1) == store.read(tmp_path / "f", "world", 1)


def test_an_adopted_folder_needs_no_force_and_loses_nothing(tmp_path, caplog):
    for name in ("same.csv", "edited.csv"):
        (tmp_path / name).write_text(name)
    folder = OutputFolder(tmp_path, "result")
    folder.adopt(["*.csv"])
    folder.check(["*.csv"])
    for content in (b"new", b"newer"):
        folder.output("same.csv").write(b"same.csv")
        folder.output("edited.csv").write(content)
    assert (tmp_path / "edited.csv").read_text() == "newer"
    assert [path.read_text() for path in (tmp_path / "replaced").iterdir()] == ["edited.csv"]
    assert "replaced" in caplog.text
