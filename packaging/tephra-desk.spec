# The one PyInstaller recipe for Linux, Windows and macOS. freeze.py runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from bundle import EXCLUDED_MODULES, QT_MODULES, is_shipped
from product import COMMAND, NAME, RECIPES, VERSION

icons = Path(DISTPATH).with_name("icons")
found = Analysis(
    [str(RECIPES / "launch.py")],
    hiddenimports=[*collect_submodules("tephra_desk"), *QT_MODULES],
    # The About box reads each dependency's licence from its metadata.
    datas=collect_data_files("tephra_desk") + copy_metadata(COMMAND, recursive=True),
    excludes=list(EXCLUDED_MODULES),
)
files = [entry for entry in found.binaries + found.datas if is_shipped(*entry[:2])]
modules = PYZ(found.pure)


def executable(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


def windows_details():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"FileDescription": NAME, "ProductName": NAME, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


if sys.platform == "win32":
    look = {"icon": str(icons / "icon.ico"), "version": windows_details()}
    # A Windows program either has a console or cannot print, so there is one of each.
    programs = [executable(NAME, console=False, **look), executable(COMMAND, **look)]
else:
    programs = [executable(COMMAND, console=sys.platform != "darwin")]

folder = COLLECT(*programs, files, name=COMMAND, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(icons / "icon.icns"),
        bundle_identifier=f"invalid.{COMMAND}",
        version=VERSION,
        info_plist={
            "CFBundleDisplayName": NAME,
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "NSHighResolutionCapable": True,
        },
    )
