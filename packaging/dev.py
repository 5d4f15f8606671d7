"""Sets up, runs, tests and packages Tephra Desk on a machine that has only Python."""

import argparse
import subprocess
import sys
from collections.abc import Callable

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tephra Desk needs Python 3.11 or later.")

from workbench import ROOT, call, prepare


def run(arguments: list[str]) -> None:
    """Open the window; further arguments go to tephra-desk."""
    subprocess.run([prepare(), "-m", "tephra_desk", *arguments], check=True)


def test(arguments: list[str]) -> None:
    """Run the tests; further arguments go to pytest."""
    call(prepare("dev"), "-m", "pytest", *arguments)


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


TASKS: list[Callable[[list[str]], None]] = [run, test, lint, bench, screenshots]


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
