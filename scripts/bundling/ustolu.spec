# PyInstaller's recipe, which build.py runs. The names that are not imported are PyInstaller's.
import sys
from pathlib import Path

from PIL import Image, ImageDraw
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import contents

NAME = "U stolu"
ROOT = contents.ROOT


def icon():
    """The phones' icon with round corners. PyInstaller converts it to the system's form."""
    picture = Image.open(ROOT / "static/art/icon-512.png").convert("RGBA")
    mask = Image.new("L", (2048, 2048))
    ImageDraw.Draw(mask).rounded_rectangle((160, 160, 1888, 1888), 390, fill=255)
    picture.putalpha(mask.resize(picture.size, Image.Resampling.LANCZOS))
    path = Path(workpath, "icon.png")
    picture.save(path)
    return str(path)


found = Analysis(
    [str(ROOT / "app/desktop/__main__.py")],
    pathex=[str(ROOT)],
    datas=[*contents.our_files(), *collect_data_files("confusable_homoglyphs")],
    # SQLAlchemy imports its drivers by name, and zeroconf's compiled modules hide their imports.
    hiddenimports=[*contents.our_modules(), "aiosqlite", *collect_submodules("zeroconf")],
    # PyInstaller would add `__main__` itself, and then never find its last analysis up to date.
    excludes=[*contents.left_out(), "__main__"],
    # It reads its own source, to tell whether its compiled templates are stale.
    module_collection_mode={"app.web.rendering.templating": "pyz+py"},
)
files = [entry for entry in found.datas if contents.is_wanted(entry[0])]
libraries = [source for _name, source, kind in found.binaries if kind != "SYMLINK"]
Path(workpath, "LICENSES.txt").write_text(contents.licences(libraries), encoding="utf-8")
code = [PYZ(found.pure), found.scripts]

if sys.platform == "win32":
    # One file, which also runs from inside a zip that nobody has unpacked.
    EXE(*code, found.binaries, files, name=NAME, console=False, icon=icon(), upx=False)
else:
    program = EXE(*code, exclude_binaries=True, name=NAME, console=sys.platform != "darwin")
    folder = COLLECT(program, found.binaries, files, name=NAME, strip=sys.platform == "linux")
    if sys.platform == "darwin":
        BUNDLE(
            folder,
            name=f"{NAME}.app",
            icon=icon(),
            bundle_identifier="ustolu",
            version=contents.PROJECT["version"],
            # It has no window, so an icon in the Dock would only bounce.
            info_plist={"LSUIElement": True},
        )
