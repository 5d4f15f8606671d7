"""What Tephra's actions do when they need no card. Windows are imported when first used."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QApplication

from tephra_desk.core.wording import counted
from tephra_desk.gui.file_dialogs import write_file
from tephra_desk.gui.prepping import preview
from tephra_desk.gui.tephra.typed import session_of
from tephra_desk.prep import library
from tephra_desk.prep.tephra.records import BREWS
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import MOST_POINTS

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

if TYPE_CHECKING:
    from tephra_desk.gui.tephra.forecast.forecaster import Forecaster
    from tephra_desk.gui.tephra.forecast.window import ForecastWindow


def shift_points(window: "Window", by: int) -> None:
    one = session_of(window).selection[0]
    session_of(window).perform(
        commands.Set(target=one.name, ap=min(max(one.ap + by, 0), MOST_POINTS))
    )


def bring_in(window: "Window", pasted: str = "") -> None:
    from tephra_desk.gui.tephra.dialogs.importing import ImportDialog

    ImportDialog(window, session_of(window), pasted).show()


def paste(window: "Window") -> None:
    bring_in(window, QApplication.clipboard().text())


def export_csv(window: "Window") -> None:
    from tephra_desk.exchange.tephra.library_export import as_csv

    _export_listed(window, "Spreadsheets (*.csv)", ".csv", as_csv)


def export_pack(window: "Window") -> None:
    from tephra_desk.exchange.tephra.library_export import as_pack

    def pack(sheets: list[Sheet]) -> bytes:
        documents = session_of(window).desk.documents
        brews = documents.all(BREWS).values()
        return as_pack(sheets, library.pictures_of(documents, sheets), brews)

    _export_listed(window, "Packs (*.tephrapack)", ".tephrapack", pack)


def print_screen(window: "Window") -> None:
    from tephra_desk.gui.tephra.printing.pages import narrators_screen

    preview(window, narrators_screen())


def open_homebrew(window: "Window") -> None:
    from tephra_desk.gui.tephra.homebrew.window import HomebrewWindow

    found = window.findChild(HomebrewWindow) or HomebrewWindow(window)
    found.show()
    found.raise_()
    found.activateWindow()


def update_homebrew(window: "Window") -> None:
    from tephra_desk.gui.tephra.homebrew.giving import update_the_fight

    session_of(window).said.emit(update_the_fight(session_of(window)))


def forecaster(window: "Window") -> "Forecaster":
    from tephra_desk.gui.tephra.forecast.forecaster import Forecaster

    found = window.findChild(Forecaster)
    if found is None:
        found = Forecaster(window, session_of(window))
        window.packing_up.connect(found.close)
    return found


def forecast(window: "Window") -> "ForecastWindow":
    from tephra_desk.gui.tephra.forecast.window import ForecastWindow

    return window.findChild(ForecastWindow) or ForecastWindow(window)


def show_forecast(window: "Window") -> None:
    forecast(window).show()


def _export_listed(
    window: "Window", kinds: str, suffix: str, encode: Callable[[list[Sheet]], bytes]
) -> None:
    sheets, saga = cast("list[Sheet]", window.library.listed()), session_of(window).desk.saga.path

    def export(path: Path) -> str:
        write_file(path, encode(sheets))
        return f"{path.name} holds the {counted(len(sheets), 'NPC')} listed."

    start = saga.with_name(f"{saga.stem} NPCs{suffix}")
    window.files.ask_to_save(f"Export {counted(len(sheets), 'NPC')}", kinds, start, export)
