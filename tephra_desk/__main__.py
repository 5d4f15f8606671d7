import sys

from tephra_desk.cli import main

sys.exit(main())
