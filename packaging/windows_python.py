"""A Python for Windows with the project installed in it, and a Wine prefix in which Qt starts."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from conda_forge import windows_packages
from freeze import build_python
from wine import SHARED, Wine, prepare_root, screen, windows_path
from wine_icu import add_icu
from workbench import emptied, pip, requirements_digest

_RELEASE = "3.11"
_HOME = SHARED / f"python-{_RELEASE}"
PYTHON = _HOME / "python.exe"
# pip judges "only on Windows" by the machine that it runs on, so it leaves out these needs of
# PyInstaller and the test tools. If the program itself lacks one, freezing fails and names it.
_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")


def install(wheel: Path) -> None:
    prepare_root()
    packages = windows_packages(_HOME, f"python={_RELEASE}") / "Lib" / "site-packages"
    platform = ("--platform", "win_amd64", "--python-version", _RELEASE, "--only-binary=:all:")
    command = (build_python(), "install", *platform, "--upgrade", "--target", packages)
    receipt = packages / f"installed-{requirements_digest()}"
    if not receipt.exists():
        print("Installing Python packages for Windows ...", flush=True)
        emptied(packages)
        pip(*command, f"{wheel}[dev,package]", *_ONLY_ON_WINDOWS)
        receipt.touch()
    # --upgrade replaces the code, but leaves another version's metadata beside it.
    for metadata in packages.glob("tephra_desk-*.dist-info"):
        shutil.rmtree(metadata)
    pip(*command, "--no-deps", wheel)


@contextmanager
def running(**environment: str) -> Iterator[Wine]:
    libraries = ";".join(map(windows_path, (_HOME, _HOME / "Library" / "bin")))
    with screen() as display:
        wine = Wine(SHARED / "python-prefix", display, {"WINEPATH": libraries, **environment})
        receipt = wine.prefix / "installed"
        if not receipt.exists():
            start_afresh(wine)
            receipt.touch()
        yield wine


def start_afresh(wine: Wine) -> None:
    emptied(wine.prefix)
    wine.run("wineboot", "--init")
    add_icu(wine.prefix)
