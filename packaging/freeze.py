"""Turns the checkout into a wheel, and the installed wheel into a program that needs no Python."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from product import BUILD, COMMAND, RECIPES
from workbench import ROOT, call, emptied, environment, pip


@dataclass(frozen=True)
class Frozen:
    folder: Path

    @property
    def output(self) -> Path:
        return self.folder / "frozen"

    @property
    def program(self) -> Path:
        return self.output / COMMAND

    @property
    def icons(self) -> Path:
        return self.folder / "icons"


def build_python() -> Path:
    """Apart from .venv, whose editable install would be frozen in place of the wheel."""
    return environment(BUILD / "venv")


def build_wheel() -> Path:
    folder = emptied(BUILD / "wheel")
    pip(build_python(), "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def freeze_here() -> Frozen:
    python, wheel = build_python(), build_wheel()
    pip(python, "install", "--force-reinstall", "--no-deps", wheel)
    pip(python, "install", f"{wheel}[package]")
    return freeze(call, python, BUILD / "native")


def freeze(run: Callable[..., object], python: Path, folder: Path) -> Frozen:
    frozen = Frozen(emptied(folder))
    run(python, RECIPES / "icons.py", emptied(frozen.icons))
    places = ("--distpath", frozen.output, "--workpath", folder / "work")
    # -P keeps the checkout off the path, so that the installed wheel is found.
    run(python, "-P", "-m", "PyInstaller", "--log-level=WARN", *places, RECIPES / f"{COMMAND}.spec")
    return frozen
