# PyInstaller's recipe. `build.py` runs it, in a folder that holds the compiled engine.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, str(Path(SPECPATH).parents[1]))

from game.download import contents, engine, licences
from game.ui import resources

work = Path(DISTPATH)
analysis = Analysis(
    [str(contents.SOURCES / "game" / "__main__.py")],
    pathex=[str(contents.SOURCES)],
    hiddenimports=contents.modules(),
    excludes=contents.left_out(),
    datas=[*contents.data(), *copy_metadata("skittish"), (str(work / "engine"), engine.HOME)],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
)
binaries, datas = contents.wanted(analysis.binaries), contents.wanted(analysis.datas)

ours = [work, resources.assets(), *(contents.SOURCES / package for package in contents.OURS)]
sources = [Path(source) for _, source, kind in [*analysis.pure, *binaries, *datas] if kind != "SYMLINK"]
others = [source for source in sources if source.is_file() and not any(map(source.is_relative_to, ours))]
for source in licences.gather(work / "licences", others):
    print(f"No licence was found for {source}. Add it to the folder of licences before you share the download.")

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="skittish",
    hide_console="hide-early" if contents.WINDOWS else None,  # Only after a double click.
    icon=str(resources.assets() / "art" / "moon.png") if contents.WINDOWS else None,
    upx=False,
)
COLLECT(program, binaries, datas, name="skittish", upx=False)
