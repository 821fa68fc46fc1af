"""Compile the translations into the wheel, so that neither building nor running needs GNU gettext."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        # Importing the package would need its dependencies, which a build does not have.
        compile_catalogues = runpy.run_path(str(root / "operations" / "translations.py"))["compile_catalogues"]
        for compiled in compile_catalogues(root / "locale"):
            build_data["artifacts"].append("/" + compiled.relative_to(root).as_posix())
