"""Puts the checkout's starters and licence into the package. A source archive already has them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Starters(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if (Path(self.root) / "src" / "kireme" / "models").exists():
            return
        package = "src/kireme" if self.target_name == "sdist" else "kireme"
        for name in ["models", "LICENSE"]:
            build_data["force_include"][str(Path(self.root).parent / name)] = f"{package}/{name}"
