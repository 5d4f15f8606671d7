"""Which of the files that PyInstaller finds are shipped."""

import re
from pathlib import PurePath, PurePosixPath

# The program is offline, so it needs no network library. hashlib works without OpenSSL.
EXCLUDED_MODULES = (
    "PySide6.QtNetwork",
    "ssl",
    "_ssl",
    "_hashlib",
    "readline",
    "curses",
    "tkinter",
    "setuptools",
    "pkg_resources",
)
# Qt loads these for itself, whether or not the program imports them.
QT_MODULES = ("PySide6.QtPrintSupport", "PySide6.QtSvg")

_QT_PLUGINS = {
    "iconengines": {"qsvgicon"},
    "imageformats": {"qgif", "qico", "qjpeg", "qsvg", "qwebp"},
    "platforminputcontexts": {
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    },
    "platforms": {"qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"},
    "platformthemes": {"qxdgdesktopportal"},
    "printsupport": {"cupsprintersupport"},
    "wayland-decoration-client": {"adwaita", "bradient"},
    "wayland-shell-integration": {"xdg-shell"},
}
_UNUSED = re.compile(
    r"Qt6?(EglFS|Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|WlShell)"
    r"|^PySide6/(Qt/)?translations/"
    r"|opengl32sw\.dll$"
    # Windows has its own C runtime and ICU.
    r"|(^|/)(api-ms-win-[^/]*|ucrtbase|icu[^/]*)\.dll$"
    # This names the folder that the wheel was built in.
    r"|\.dist-info/direct_url\.json$",
    re.IGNORECASE,
)
# Python's own needs, and X helpers that many desktops lack. The rest must match the
# user's drivers and fonts, so they come from the user's system.
_CARRIED_FROM_LINUX = re.compile(
    r"lib(python3[.\d]*|sqlite3|ffi|bz2|lzma|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)


def is_shipped(destination: str, source: str) -> bool:
    place = PurePath(destination)
    if _UNUSED.search(place.as_posix()):
        return False
    if place.parts[0] == "PySide6" and "plugins" in place.parts:
        return place.stem.removeprefix("lib") in _QT_PLUGINS.get(place.parent.name, ())
    if len(place.parts) == 1 and place.name.startswith("lib") and _is_linux_library(source):
        return bool(_CARRIED_FROM_LINUX.match(place.name))
    return True


def _is_linux_library(source: str) -> bool:
    path = PurePosixPath(source)
    folders = ("/lib", "/lib64", "/usr/lib", "/usr/lib64")
    return ".so" in path.suffixes and any(map(path.is_relative_to, folders))
