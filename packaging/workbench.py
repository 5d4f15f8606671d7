"""The checkout's own Python environment, and the system packages that it needs."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# On Windows, Qt's windowless platform warns unless it is told where fonts are.
FONTS = ROOT / "resources" / "fonts"
_VENV = ROOT / ".venv"
IS_DEBIANS_PYTHON = sys.base_prefix == "/usr" and Path("/etc/debian_version").exists()

QT_LIBRARIES = (
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libfreetype6",
    "libgl1",
    "libglib2.0-0",
    "libx11-6",
    "libx11-xcb1",
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-image0",
    "libxcb-keysyms1",
    "libxcb-randr0",
    "libxcb-render-util0",
    "libxcb-render0",
    "libxcb-shape0",
    "libxcb-shm0",
    "libxcb-sync1",
    "libxcb-util1",
    "libxcb-xfixes0",
    "libxcb-xkb1",
    "libxkbcommon-x11-0",
    "libxkbcommon0",
)


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def output_of(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.run(command, check=True, cwd=folder, stdout=subprocess.PIPE, text=True).stdout


def prepare(*extras: str) -> Path:
    """Returns the environment's Python, having installed whatever it lacks."""
    python = environment(_VENV)
    receipt = _VENV / "-".join(["installed", *extras, requirements_digest()])
    if not receipt.exists():
        print("Installing Python packages into .venv ...", flush=True)
        pip(python, "install", "-e", f".[{','.join(extras)}]" if extras else ".")
        receipt.touch()
    return python


def environment(folder: Path) -> Path:
    """Returns the Python of a virtual environment in which Qt can start."""
    install_system_packages(QT_LIBRARIES)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (python.exists() and python.with_stem("pip").exists()):
        if IS_DEBIANS_PYTHON:
            install_system_packages(["python3-venv"])
        call(sys.executable, "-m", "venv", folder)
    return python


def pip(python: Path, verb: str, *arguments: str | Path) -> None:
    quietly = ("--quiet", "--disable-pip-version-check")
    call(python, "-m", "pip", verb, *quietly, "-c", CONSTRAINTS, *arguments)


def requirements_digest() -> str:
    wanted = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(wanted).hexdigest()[:12]


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def install_system_packages(packages: Sequence[str]) -> None:
    """Does nothing on a system without apt."""
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    missing = sorted(set(packages) - _installed_packages())
    if not missing:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    install = [*sudo, "apt-get", "install", "--yes", "--no-install-recommends", *missing]
    advice = f"Some system packages are missing. Install them with:\n  {shlex.join(install)}"
    if sudo and not shutil.which("sudo"):
        sys.exit(advice)
    print(f"Installing system packages: {' '.join(missing)}", flush=True)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run([*sudo, "apt-get", "update", "-qq"], check=False)
    if subprocess.run([*install, "-qq"], env=quiet, stdout=subprocess.DEVNULL).returncode:
        sys.exit(advice)


def _installed_packages() -> set[str]:
    """With the names that they provide, since releases rename libraries."""
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    lines = output_of(*query).splitlines()
    installed = (line for line in lines if line.startswith("installed "))
    return {name for line in installed for name in line.replace(",", " ").split()}
