"""What every installer says about the program, and where it is built."""

import runpy
import tomllib

from workbench import ROOT

NAME = "Tephra Desk"
COMMAND = "tephra-desk"
VERSION: str = runpy.run_path(str(ROOT / "tephra_desk" / "__init__.py"))["__version__"]
SUMMARY: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["description"]

RECIPES = ROOT / "packaging"
ICON = ROOT / "resources" / "icons" / f"{COMMAND}.svg"
BUILD = ROOT / "build"
DIST = ROOT / "dist"
