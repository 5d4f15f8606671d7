"""Each speed goal beside its floor, measured in the same run."""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tephra_desk import paths

BENCHMARKS = ["start_up", "key_press", "big_saga", "map_drag", "forecasts", "scale"]

if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# A child inherits its parent's peak memory, so start-up goes first.
for name in sorted(sys.argv[1:] or BENCHMARKS, key=lambda name: name != "start_up"):
    # Beside the checkout, since /tmp may be held in memory and flatter every commit.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        paths.own_folder = Path(folder).absolute
        benchmark = import_module(f"tests.benchmarks.{name}")
        if name != "start_up":  # Which starts the program itself.
            app = import_module("tephra_desk.gui.app").application()
            import_module("tephra_desk.gui.collector").take_over_collecting(app)
        benchmark.measure(Path(folder).absolute())
