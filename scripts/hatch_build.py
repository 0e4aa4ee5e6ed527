"""The build hook: makes the browser's files, and puts our folders in the wheel."""

import shutil
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))
import browser_files

FOLDERS = ("locales", "migrations", "static", "templates")


class BrowserFiles(BuildHookInterface):
    def dependencies(self) -> list[str]:
        lacks_npm = browser_files.needs_npm() and not shutil.which("npm")
        return [browser_files.NODE] if lacks_npm else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        browser_files.refresh()
        # An editable install reads the folders where they are: see app/folders.py.
        if self.target_name == "wheel" and version != "editable":
            build_data["force_include"] |= {name: f"app/bundled/{name}" for name in FOLDERS}
