"""A stand-in for Windows' icuuc.dll, which Qt imports and Wine lacks. It is never shipped."""

import shutil
from pathlib import Path

from conda_forge import windows_packages
from wine import SHARED
from workbench import call, install_system_packages

_RELEASE = 78
_USED_BY_QT = (
    "UCNV_FROM_U_CALLBACK_SUBSTITUTE",
    "UCNV_TO_U_CALLBACK_SUBSTITUTE",
    "ucnv_cbFromUWriteUChars",
    "ucnv_cbToUWriteUChars",
    "ucnv_close",
    "ucnv_countAvailable",
    "ucnv_fromUCountPending",
    "ucnv_fromUnicode",
    "ucnv_getAvailableName",
    "ucnv_getFromUCallBack",
    "ucnv_getMaxCharSize",
    "ucnv_getName",
    "ucnv_getStandardName",
    "ucnv_getToUCallBack",
    "ucnv_open",
    "ucnv_reset",
    "ucnv_setFromUCallBack",
    "ucnv_setToUCallBack",
    "ucnv_toUCountPending",
    "ucnv_toUnicode",
)


def add_icu(prefix: Path) -> None:
    """ICU's own build numbers its functions and Windows' does not, so one forwards to the other."""
    install_system_packages(["binutils-mingw-w64-x86-64"])
    icu = windows_packages(SHARED / f"icu-{_RELEASE}", f"icu={_RELEASE}")
    system = prefix / "drive_c" / "windows" / "system32"
    for part in ("uc", "dt"):
        shutil.copy(icu / "Library" / "bin" / f"icu{part}{_RELEASE}.dll", system)
    exports = [f"{name} = icuuc{_RELEASE}.{name}_{_RELEASE}" for name in _USED_BY_QT]
    definition = prefix / "icuuc.def"
    definition.write_text("\n".join(["LIBRARY icuuc.dll", "EXPORTS", *exports, ""]), "ascii")
    call("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", system / "icuuc.dll", definition)
