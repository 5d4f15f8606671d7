"""A layout that is too large for the display can crash Qt, so it is tried in a process apart."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtCore import Qt
from tephra_desk import paths
paths.settings_file, paths.own_folder = lambda: Path(sys.argv[1]), lambda: Path(sys.argv[2])
from tephra_desk.gui.app import Preferences, Session, Window, application
app, window = application(), Window(Session(Preferences()))
window.resize(600, 400)
window.setWindowState(Qt.WindowState.WindowMaximized)
window.files.open(window.session.preferences.recent()[0])
window.show()
app.processEvents()
print(window.session.workspace)
"""


def test_a_layout_from_a_larger_display_opens(narrator, home):
    narrator.press("F4")
    narrator.window.close()
    command = [sys.executable, "-c", LAUNCH, home / "settings.ini", home / "data"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.strip()) == (0, "party")
