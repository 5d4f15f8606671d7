"""What the installers hold. Building and installing them is left to .ci/run."""

import ast
import importlib
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).parents[1]
NETWORK_MODULES = ("socket", "http", "urllib.request", "ftplib", "smtplib", "xmlrpc")


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_program_imports_nothing_for_networks_and_nothing_left_out(recipe):
    barred = tuple(f"{name}." for name in (*recipe("bundle").EXCLUDED_MODULES, *NETWORK_MODULES))
    used = {name for path in (ROOT / "tephra_desk").rglob("*.py") for name in imports_of(path)}
    assert "PySide6.QtWidgets.QApplication" in used
    assert [name for name in used if f"{name}.".startswith(barred)] == []


@pytest.mark.parametrize(
    ("destination", "shipped"),
    [
        ("PySide6/Qt/plugins/imageformats/libqwebp.so", True),
        ("PySide6/plugins/imageformats/qjpeg.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("PySide6/Qt6PrintSupport.dll", True),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("tephra_desk/resources/licences/ICU.txt", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/libQt6Network.so.6", False),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork", False),
        ("PySide6/translations/qt_de.qm", False),
        ("icuuc.dll", False),
        ("tephra_desk-1.0.dist-info/direct_url.json", False),
    ],
)
def test_what_is_trimmed(recipe, destination, shipped):
    assert recipe("bundle").is_shipped(destination, f"/venv/{destination}") == shipped


def test_linux_supplies_its_own_graphics_and_font_libraries(recipe):
    libraries = ["libfontconfig.so.1", "libstdc++.so.6", "libsqlite3.so.0", "libxcb-cursor.so.0"]
    shipped = [name for name in libraries if recipe("bundle").is_shipped(name, f"/usr/lib/{name}")]
    assert shipped == ["libsqlite3.so.0", "libxcb-cursor.so.0"]


@pytest.mark.parametrize(("name", "most"), [("a.deb", 50), ("a.tar.xz", 50), ("a.exe", 40)])
def test_an_installer_over_its_size_fails_the_build(recipe, tmp_path, name, most):
    with (tmp_path / name).open("wb") as file:
        file.truncate(most * 1_000_000)
        recipe("installers").check_size(tmp_path / name)
        file.truncate(most * 1_000_000 + 1)
    with pytest.raises(SystemExit, match=f"the limit is {most} MB"):
        recipe("installers").check_size(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("icon.ico", [16, 24, 32, 48, 64, 128, 256]), ("icon.icns", [32, 64, 128, 256, 512, 1024])],
)
def test_qt_reads_every_size_back_from_an_icon(recipe, qapp, tmp_path, name, sizes):
    recipe("icons").write_icons(tmp_path)
    reader = QImageReader(str(tmp_path / name))
    images = [reader.read() for i in range(reader.imageCount()) if reader.jumpToImage(i)]
    assert [image.width() for image in images] == sizes
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)
