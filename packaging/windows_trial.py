"""Takes the Windows installer through its life in a new Wine prefix, and runs tests there."""

import json
import shutil
import sys
from pathlib import Path

import windows_python
from product import COMMAND, NAME, VERSION
from wine import SHARED, Wine, screen, windows_path
from workbench import FONTS, ROOT

_SCRIPT = ROOT / "tests" / "sagas" / "fight.toml"  # Every version can play it.


def try_installer(installer: Path, older: Path) -> None:
    with screen() as display:
        wine = Wine(SHARED / "trial-prefix", display)
        windows_python.start_afresh(wine)
        user = wine.prefix / "drive_c" / "users" / "root"
        folder = user / "AppData" / "Local" / "Programs" / NAME
        shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"
        saga = user / "Documents" / NAME / "Café skies.tephra"

        def desk(*words: str | Path) -> str:
            return wine.run(folder / f"{COMMAND}.exe", *words, capture=True).strip()

        _install(wine, older)
        saga.parent.mkdir()
        desk("replay", _SCRIPT, "--saga", saga)
        _expect(saga.exists(), f"{desk('--version')} installs and saves a saga")
        leftover = folder / "_internal" / "leftover.dll"
        leftover.touch()

        _install(wine, installer)
        _expect(desk("--version") == f"{NAME} {VERSION}", f"{VERSION} installs over it")
        _expect(not leftover.exists(), "the earlier installation's files are gone")
        _expect(shortcut.exists(), "the Start menu has an entry")
        _expect(f'{NAME}.exe" open "%1"' in _file_types(wine), "the saga file type is registered")
        _expect("painted on windows" in desk("self-test"), "self-test passes in a real window")
        _expect(f"{saga.name} is whole" in desk("check", saga), "check prints its verdict")
        _expect(bool(json.loads(desk("export", saga))), "export prints JSON")

        contents = saga.read_bytes()
        astray = Path(shutil.copy(saga, folder))
        wine.run(folder / "Uninstall.exe", "/S")
        _expect(list(folder.iterdir()) == [astray], "uninstalling removes only the program")
        _expect(not shortcut.exists(), "the Start menu entry is gone")
        _expect("tephra" not in _file_types(wine).lower(), "the file association is gone")
        _expect(saga.read_bytes() == contents, "the saga in Documents is untouched")


def run_tests(arguments: list[str]) -> None:
    # Wine hides Qt's variables from Windows programs unless they carry this prefix.
    with windows_python.running(WINEQT_QPA_FONTDIR=windows_path(FONTS)) as wine:
        # The checkout's caches belong to Linux.
        wine.run(windows_python.PYTHON, "-B", "-m", "pytest", "-p", "no:cacheprovider", *arguments)


def _install(wine: Wine, installer: Path) -> None:
    wine.run(Path(shutil.copy(installer, wine.prefix / "drive_c" / "setup.exe")), "/S")


def _file_types(wine: Wine) -> str:
    listing = wine.run("reg", "query", r"HKCU\Software\Classes", "/s", capture=True)
    return listing.replace('\\"', '"')


def _expect(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"Under Wine, it is not true that {claim}.")
    print(f"Under Wine: {claim}.", flush=True)
