"""From the start of the process to the first paint of the sample saga."""

import compileall
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tephra_desk.exchange.sample import write_sample
from tests.benchmarks.report import report

RUNS = 9


def first_paints(*sagas):
    """Median milliseconds and megabytes for each, taken in turns. None is the empty window."""
    compileall.compile_dir("tephra_desk", quiet=1)  # As any installation does.
    runs = {saga: [] for saga in sagas}
    for _ in range(RUNS + 1):
        for saga in sagas:
            command = [sys.executable, "-m", "tests.benchmarks.first_paint", *filter(None, [saga])]
            started = time.time()
            output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            painted, megabytes = map(float, output.split())
            runs[saga].append(((painted - started) * 1000, megabytes))
    return [[median(column) for column in zip(*runs[saga][1:], strict=True)] for saga in sagas]


def measure(folder):
    saga = Path(folder, "sample.tephra")
    write_sample(saga)
    desk, floor = first_paints(saga, None)
    report("Start to first paint", desk[0], floor[0], "ms", 1.5)
    report("Memory at first paint", desk[1], floor[1], "MB", 1.6)
