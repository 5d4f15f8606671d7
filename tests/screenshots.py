"""Takes the pictures in docs/images by driving the real window."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tephra_desk import paths
from tephra_desk.gui.app import application
from tephra_desk.gui.preferences import THEME, VERDICTS
from tests.gui.narrator import Narrator, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take(narrator, name):
    for _ in range(3):
        settle()
    assert narrator.window.grab().save(str(IMAGES / f"{name}.png"))


def play(narrator):
    narrator.press("N")
    for total in ("23", "8", "11", "16", "4"):
        narrator.type(total)
        narrator.press("Enter")
    for name, typed in (("Odile Marsh", "bleed 3"), ("Thug 2", "prone")):
        narrator.select(name)
        narrator.press("S")
        narrator.type(typed)
        narrator.press("Enter")
    for name, damage in (("Borrum", "19"), ("Thug 1", "14")):
        narrator.select(name)
        narrator.type(damage)
        narrator.press("Enter")
    narrator.select("Captain Varga")
    narrator.press("A")
    narrator.type("9")
    take(narrator, "play")
    narrator.press("Esc")


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        paths.sagas_folder = paths.own_folder = lambda: Path(home)
        paths.settings_file = lambda: Path(home, "settings.ini")
        narrator = Narrator()
        narrator.session.preferences[THEME] = "ink"
        narrator.press("Enter")
        narrator.press("Ctrl+3", "PgDown")
        narrator.session.preferences[VERDICTS] = "always"
        rows = narrator.panel("Encounters").table.rows
        while any(cells[1] in ("", "…") for cells in rows.cells):
            settle()
            time.sleep(0.05)
        take(narrator, "prep")
        narrator.press("F5")
        play(narrator)
        narrator.quit()


if __name__ == "__main__":
    main()
