"""Sets up, runs, tests and packages Tephra Desk on a machine that has only Python."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tephra Desk needs Python 3.11 or later.")

from workbench import FONTS, ROOT, call, prepare


def run(arguments: list[str]) -> None:
    """Open the window; further arguments go to tephra-desk."""
    subprocess.run([prepare(), "-m", "tephra_desk", *arguments], check=True)


def test(arguments: list[str]) -> None:
    """Run the tests; further arguments go to pytest."""
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", str(FONTS))
    call(prepare("dev"), "-m", "pytest", "--numprocesses=auto", *arguments)


def lint(_arguments: list[str]) -> None:
    """Run ruff, strict mypy and import-linter."""
    python = prepare("dev")
    call(python, "-m", "ruff", "check", ROOT)
    call(python, "-m", "ruff", "format", "--check", ROOT)
    call(python, "-m", "mypy")
    call(python.with_name("lint-imports"))


def bench(arguments: list[str]) -> None:
    """Measure each speed goal beside its floor; further arguments pick benchmarks."""
    call(prepare("dev"), "-m", "tests.benchmarks", *arguments)


def screenshots(_arguments: list[str]) -> None:
    """Retake the pictures in docs/images."""
    call(prepare("dev"), "-m", "tests.screenshots")


def package(arguments: list[str]) -> None:
    """Build this system's installers into dist/; --windows builds Windows' under Wine."""
    import installers

    parser = argparse.ArgumentParser(prog="dev.py package", description=package.__doc__)
    parser.add_argument("--windows", action="store_true")
    installers.build(windows=parser.parse_args(arguments).windows)


def wine(arguments: list[str]) -> None:
    """Build, install and try the Windows installer under Wine; further arguments go to pytest."""
    import installers
    import windows_trial

    parser = argparse.ArgumentParser(prog="dev.py wine", description=wine.__doc__)
    parser.add_argument("--over", type=Path, metavar="OLD", help="an older installer to go first")
    options, for_pytest = parser.parse_known_args(arguments)
    (installer,) = installers.build(windows=True)
    windows_trial.try_installer(installer, options.over or installer)
    windows_trial.run_tests(for_pytest or ["tests/gui"])


TASKS: list[Callable[[list[str]], None]] = [run, test, lint, bench, screenshots, package, wine]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(required=True, metavar="TASK")
    for task in TASKS:
        tasks.add_parser(task.__name__, help=task.__doc__, add_help=False).set_defaults(task=task)
    options, rest = parser.parse_known_args()
    try:
        options.task(rest)
    except subprocess.CalledProcessError as error:
        return error.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main())
