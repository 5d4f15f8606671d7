"""Runs Windows programs on Linux, in a Debian root of its own: Debian 12's Wine cannot start Qt."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from workbench import ROOT, call, install_system_packages, output_of

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tephra-desk-build"
_SYSTEM = _CACHE / "debian"
_RELEASE = "trixie"
_PACKAGES = ("wine", "wine64", "fonts-wine", "libfreetype6", "libfontconfig1")
# Outlives the checkout, and is seen from inside the root.
SHARED = _CACHE / "shared"


def windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:/", *path.parts[1:]))


@dataclass(frozen=True)
class Wine:
    prefix: Path
    display: str
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *command: str | Path, capture: bool = False) -> str:
        """Returns once everything that the command started has ended."""
        words = [windows_path(word) if isinstance(word, Path) else word for word in command]
        # Windows' Python cannot start on a Unix file or terminal, so it gets pipes.
        script = (
            f"set -o pipefail; cd {shlex.quote(str(ROOT))}; "
            f": | wine {shlex.join(words)} 2>&1 | cat; status=$?; wineserver --wait; exit $status"
        )
        settings = {
            "DISPLAY": self.display,
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=",
            **self.environment,
        }
        done = subprocess.run(
            _inside(script, settings), stdout=subprocess.PIPE if capture else None, encoding="utf-8"
        )
        if done.returncode and capture:
            print(done.stdout, file=sys.stderr)
        done.check_returncode()
        return done.stdout or ""


@contextmanager
def screen() -> Iterator[str]:
    """A virtual screen, by its display name."""
    install_system_packages(["xvfb"])
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def prepare_root() -> None:
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("Building for Windows under Wine needs root on Debian.")
    SHARED.mkdir(parents=True, exist_ok=True)
    receipt = _SYSTEM / f"installed-{_RELEASE}"
    if receipt.exists():
        return
    install_system_packages(["debootstrap"])
    print(f"Installing Wine into {_SYSTEM} ...", flush=True)
    # A root that was left half made starts again.
    shutil.rmtree(_SYSTEM, ignore_errors=True)
    private = ("unshare", "--mount")
    call(*private, "debootstrap", "--variant=minbase", _RELEASE, _SYSTEM, _mirror())
    proxies = output_of("apt-config", "dump", "Acquire::http::Proxy")
    (_SYSTEM / "etc/apt/apt.conf.d/proxy").write_text(proxies, encoding="utf-8")
    shutil.copy("/etc/hosts", _SYSTEM / "etc/hosts")
    install = f"apt-get install -qq --yes --no-install-recommends {shlex.join(_PACKAGES)}"
    settings = {name: value for name, value in os.environ.items() if name.endswith("_proxy")}
    settings["DEBIAN_FRONTEND"] = "noninteractive"
    call(*_inside(f"apt-get update -qq && {install} && apt-get clean", settings))
    receipt.touch()


def _mirror() -> str:
    call("apt-get", "update", "-qq")
    mirrors = output_of(
        "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"
    ).split()
    if not mirrors:
        sys.exit("Building for Windows under Wine needs a Debian mirror among apt's sources.")
    return mirrors[0]


def _inside(script: str, settings: Mapping[str, str]) -> list[str]:
    """The mounts are private to the command, so that deleting the root cannot reach them."""
    steps = []
    for folder in (Path("/proc"), Path("/dev"), Path("/tmp/.X11-unix"), SHARED, ROOT):
        if folder.exists():
            inner = _SYSTEM / folder.relative_to("/")
            inner.mkdir(parents=True, exist_ok=True)
            steps.append(["mount", "--rbind", str(folder), str(inner)])
    usual = {"HOME": "/root", "LANG": "C.UTF-8", "PATH": "/usr/sbin:/usr/bin"}
    variables = [f"{name}={value}" for name, value in {**usual, **settings}.items()]
    steps.append(["chroot", str(_SYSTEM), "env", "-i", *variables, "bash", "-c", script])
    return ["unshare", "--mount", "sh", "-c", " && ".join(map(shlex.join, steps))]
