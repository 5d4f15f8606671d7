"""The Windows installer, built on Windows or under Wine."""

import os
import shutil
import sys
from pathlib import Path

import windows_python
from freeze import Frozen, build_wheel, freeze, freeze_here
from product import BUILD, COMMAND, DIST, RECIPES, VERSION
from workbench import ROOT, call, install_system_packages


def build() -> Path:
    usual = Path(os.environ["PROGRAMFILES(X86)"], "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        sys.exit("The installer needs NSIS 3. Install it with:\n  winget install NSIS.NSIS")
    frozen = freeze_here()
    call(frozen.program / f"{COMMAND}.exe", "self-test")
    # NSIS for Windows comes with only the 32-bit installer, which installs 64-bit programs too.
    return _installer(frozen, makensis, "x86-unicode")


def build_under_wine() -> Path:
    windows_python.install(build_wheel())
    install_system_packages(["nsis"])
    with windows_python.running() as wine:
        frozen = freeze(wine.run, windows_python.PYTHON, BUILD / "wine")
        wine.run(frozen.program / f"{COMMAND}.exe", "self-test")
    # This Wine runs only 64-bit programs.
    return _installer(frozen, "makensis", "amd64-unicode")


def _installer(frozen: Frozen, makensis: str, target: str) -> Path:
    installer = DIST / f"{COMMAND}-{VERSION}-windows-setup.exe"
    shutil.copy(ROOT / "LICENSE", frozen.program / "LICENSE.txt")
    values = {
        "TARGET": target,
        "VERSION": VERSION,
        "FILES": frozen.program / "*",
        "ICON": frozen.icons / "icon.ico",
        "OUTPUT": installer,
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    call(makensis, "-V2", "-WX", *defines, RECIPES / "installer.nsi")
    return installer
