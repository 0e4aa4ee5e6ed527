"""Builds the app to double-click, for the system that this runs on."""

import argparse
import gc
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build(into: Path, work: Path) -> Path:
    """Gives the folder `U stolu`, which holds the app and its licences."""
    subprocess.run([sys.executable, ROOT / "scripts/browser_files.py"], check=True)
    built, folder = work / "built", into / "U stolu"
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={built}", f"--workpath={work}"]
    os.environ["PYINSTALLER_CONFIG_DIR"] = str(work / "cache")
    # The analysis makes millions of objects, which the collector would walk again and again.
    gc.set_threshold(500_000)
    PyInstaller.__main__.run([*options, str(HERE / "ustolu.spec")])
    if folder.exists():
        shutil.rmtree(folder)
    if SYSTEM == "linux":
        into.mkdir(parents=True, exist_ok=True)
        shutil.move(built / "U stolu", folder)
        # The app keeps its compiled templates here, so that only its first start compiles them.
        (folder / "_internal/app/web/rendering/__pycache__").mkdir(parents=True)
    else:
        folder.mkdir(parents=True)
        shutil.move(built / ("U stolu.exe" if SYSTEM == "windows" else "U stolu.app"), folder)
    shutil.copy(work / "ustolu/LICENSES.txt", folder)
    return folder


def pack(folder: Path) -> Path:
    """In the form that keeps the system's links and permissions."""
    name = folder.with_name(f"ustolu-{SYSTEM}-{platform.machine().lower()}")
    if SYSTEM == "macos":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    form = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), form, folder.parent, folder.name))


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-app", description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="by default, dist/")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="by default, build/")
    parser.add_argument("--pack", action="store_true", help="also make an archive to hand on")
    arguments = parser.parse_args()
    folder = build(arguments.into.resolve(), arguments.work.resolve())
    print(pack(folder) if arguments.pack else folder)


if __name__ == "__main__":
    main()
