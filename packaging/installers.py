"""Builds one system's installers into dist/, and holds them to their size."""

import os
import sys
from pathlib import Path

import for_linux
import for_macos
import for_windows
from product import DIST
from workbench import ROOT

_MEGABYTE = 1_000_000
_MOST_MEGABYTES = {".deb": 50, ".xz": 50, ".exe": 40}


def build(*, windows: bool) -> list[Path]:
    # Whoever builds them, the installed files must be readable by every user.
    os.umask(0o022)
    DIST.mkdir(exist_ok=True)
    if sys.platform == "win32":
        made = [for_windows.build()]
    elif windows:
        made = [for_windows.build_under_wine()]
    elif sys.platform == "darwin":
        made = [for_macos.build()]
    else:
        made = for_linux.build()
    for path in made:
        check_size(path)
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size / _MEGABYTE:.1f} MB", flush=True)
    return made


def check_size(path: Path) -> None:
    size, most = path.stat().st_size / _MEGABYTE, _MOST_MEGABYTES.get(path.suffix)
    if most and size > most:
        sys.exit(f"{path.name} is {size:.1f} MB, and the limit is {most} MB.")
