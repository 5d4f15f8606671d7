"""The frozen program's entry point."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A worker is this same executable, and must branch off before its arguments are read.
    multiprocessing.freeze_support()

    from tephra_desk.cli import main

    sys.exit(main())
