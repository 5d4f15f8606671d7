"""The app bundle and its disk image."""

import platform
from pathlib import Path

from freeze import freeze_here
from product import COMMAND, DIST, NAME, VERSION
from workbench import call, emptied


def build() -> Path:
    frozen = freeze_here()
    volume = emptied(frozen.folder / "volume")
    app = (frozen.output / f"{NAME}.app").rename(volume / f"{NAME}.app")
    call(app / "Contents" / "MacOS" / COMMAND, "self-test")
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    call(
        "hdiutil", "create", "-ov", "-format", "ULMO", "-volname", NAME, "-srcfolder", volume, image
    )
    return image
