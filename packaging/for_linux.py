"""The Debian package and the portable archive."""

import platform
import shutil
import sys
from pathlib import Path

from freeze import Frozen, freeze_here
from product import COMMAND, DIST, ICON, RECIPES, SUMMARY, VERSION
from workbench import IS_DEBIANS_PYTHON, ROOT, call, emptied, install_system_packages, output_of

_TOOLS = ("binutils", "dpkg-dev", "xz-utils")
# Plug-ins link to these, and dpkg-shlibdeps can only name a package that is installed.
_PLUGIN_LIBRARIES = ("libcups2", "libwayland-client0", "libwayland-cursor0")
_CONTROL = """\
Package: {command}
Version: {version}
Architecture: {architecture}
Maintainer: Tephra Desk <maintainers@tephra-desk.invalid>
Installed-Size: {kilobytes}
Depends: {Depends}
Recommends: {Recommends}
Section: games
Priority: optional
Description: {summary}
 Runs a fight by the book's rules, from the keyboard, offline, and saves every
 step as it happens. An unofficial tool: you need the Playing Guide to play.
"""


def build() -> list[Path]:
    install_system_packages([*_TOOLS, *_PLUGIN_LIBRARIES])
    if IS_DEBIANS_PYTHON:
        install_system_packages([f"libpython3.{sys.version_info.minor}"])
    frozen = freeze_here()
    # A Python built from source keeps its debugging symbols. Wheels come stripped.
    inner = frozen.program / "_internal"
    call("strip", *inner.glob("libpython3*"), *inner.rglob("lib-dynload/*.so"))
    shutil.copy(ROOT / "LICENSE", frozen.program)
    call(frozen.program / COMMAND, "self-test")
    if not shutil.which("dpkg-shlibdeps"):
        print("This system has no dpkg, so only the portable archive is built.")
        return [_archive(frozen)]
    return [_package(frozen), _archive(frozen)]


def _archive(frozen: Frozen) -> Path:
    archive = DIST / f"{COMMAND}-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = ("--owner=0", "--group=0", "--numeric-owner", "--use-compress-program=xz -T0")
    call("tar", *options, "-cf", archive, "-C", frozen.output, COMMAND)
    return archive


def _package(frozen: Frozen) -> Path:
    tree = emptied(frozen.folder / "debian" / COMMAND)
    program = tree / "usr" / "lib" / COMMAND
    shutil.copytree(frozen.program, program, symlinks=True)
    (emptied(tree / "usr" / "bin") / COMMAND).symlink_to(f"../lib/{COMMAND}/{COMMAND}")
    shared = {
        f"applications/{COMMAND}.desktop": RECIPES / f"{COMMAND}.desktop",
        f"mime/packages/{COMMAND}.xml": RECIPES / "saga-type.xml",
        f"doc/{COMMAND}/copyright": ROOT / "LICENSE",
        f"icons/hicolor/scalable/apps/{COMMAND}.svg": ICON,
    } | {f"icons/hicolor/{png.stem}/apps/{COMMAND}.png": png for png in frozen.icons.glob("*.png")}
    for name, source in shared.items():
        target = tree / "usr" / "share" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    control = emptied(tree / "DEBIAN") / "control"
    architecture = output_of("dpkg", "--print-architecture").strip()
    fields = _CONTROL.format(
        command=COMMAND,
        version=VERSION,
        architecture=architecture,
        kilobytes=output_of("du", "-sk", tree).split()[0],
        summary=SUMMARY,
        **_dependencies(program, frozen.folder),
    )
    control.write_text(fields, encoding="utf-8")
    package = DIST / f"{COMMAND}_{VERSION}_{architecture}.deb"
    call("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package)
    return package


def _dependencies(program: Path, source: Path) -> dict[str, str]:
    """Read from the binaries. This also fails if one of them needs a library that was trimmed."""
    (source / "debian" / "control").touch()
    inner = program / "_internal"
    # A carried library needs no package, which a machine with no network could not fetch.
    carried = "".join(f"{path.name.replace('.so.', ' ')}\n" for path in inner.glob("*.so.*"))
    (source / "debian" / "shlibs.local").write_text(carried, encoding="utf-8")
    libraries = {path for path in inner.rglob("*.so*") if not path.is_symlink()}
    printing = {path for path in libraries if path.parent.name == "printsupport"}
    needed = sorted({program / COMMAND, *libraries} - printing)
    scan = ("dpkg-shlibdeps", "-O", "--warnings=0", f"-l{inner}")
    lines = output_of(*scan, "-dDepends", *needed, "-dRecommends", *printing, folder=source)
    return dict(line.removeprefix("shlibs:").split("=", 1) for line in lines.splitlines())
