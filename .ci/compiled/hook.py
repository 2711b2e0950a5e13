"""Adds the compiled modules to a wheel. It runs only on request: see docs/installing.md."""

from pathlib import Path
from runpy import run_path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledWheel(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # It runs the checkout's own files.
            return
        modules = run_path(str(Path(__file__).with_name("compiling.py")))["compiled_modules"]()
        build_data["force_include"] |= {str(file): place for place, file in modules.items()}
        build_data |= {"pure_python": False, "infer_tag": True}
