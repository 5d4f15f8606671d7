import sys

from tephra_desk.cli import main

if __name__ == "__main__":
    sys.exit(main())
