"""Fetches Windows programs and libraries on Linux."""

import shutil
import sys
from pathlib import Path

from workbench import call


def windows_packages(folder: Path, *packages: str) -> Path:
    receipt = folder / "installed"
    if receipt.exists():
        return folder
    if not shutil.which("micromamba"):
        sys.exit("Building for Windows under Wine needs micromamba on the PATH.")
    shutil.rmtree(folder, ignore_errors=True)
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    call("micromamba", "create", "--yes", "--quiet", "--prefix", folder, *source, *packages)
    # These are laid out for Linux, and `lib` would hide `Lib` from Wine.
    for stray in ("lib", "bin"):
        shutil.rmtree(folder / stray, ignore_errors=True)
    receipt.touch()
    return folder
