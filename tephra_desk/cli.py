"""The program's entry. It opens the window by the shortest way, and reports a verb's errors."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tephra_desk.core.errors import DeskError
from tephra_desk.paths import PROGRAM, SAGA_SUFFIX


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:  # Whoever was reading has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except DeskError as error:
        print(f"{PROGRAM}: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    return status


def _run(words: list[str]) -> int:
    match words:
        case []:
            return _open(None)
        case [saga] if saga.endswith(SAGA_SUFFIX):
            return _open(Path(saga))
    from tephra_desk.verbs import carry_out

    return carry_out(words, _open)


def _open(saga: Path | None) -> int:
    displays = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise DeskError("there is no display to open the window on; --help lists what needs none")
    gc.disable()  # Imports make no garbage, and looking for it takes a tenth of start-up.
    # From deep among other imports, Python would grow and shrink its stack a thousand times.
    import sqlalchemy.dialects.sqlite  # noqa: F401

    from tephra_desk.gui.app import run

    return run(saga)
