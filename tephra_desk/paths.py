"""Where bundled files, sagas, settings and logs live."""

import os
import zlib
from pathlib import Path

import platformdirs

APP_NAME = "Tephra Desk"
PROGRAM = "tephra-desk"
SAGA_SUFFIX = ".tephra"
_FOLDER_NAME = "tephra-desk"
_PACKAGE = Path(__file__).parent
# A wheel carries its data inside the package; a checkout keeps that beside it.
_BUNDLE = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def resource(*parts: str) -> Path:
    return _BUNDLE.joinpath("resources", *parts)


def ui_file(*parts: str) -> Path:
    return _BUNDLE.joinpath("ui", *parts)


def manual() -> Path:
    return _BUNDLE / "docs"


def sagas_folder() -> Path:
    return platformdirs.user_documents_path() / APP_NAME


def settings_file() -> Path:
    return platformdirs.user_config_path(_FOLDER_NAME, appauthor=False) / "settings.ini"


def log_file() -> Path:
    return platformdirs.user_log_path(_FOLDER_NAME, appauthor=False) / "tephra-desk.log"


def own_folder() -> Path:
    """For backups and locks: apart from the sagas, whose drive may go or be synced."""
    return platformdirs.user_data_path(_FOLDER_NAME, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(_FOLDER_NAME, appauthor=False)


def fingerprint(saga: Path) -> str:
    """The same for every spelling of one file's path."""
    return f"{zlib.crc32(os.fsencode(os.path.normcase(saga.resolve()))):08x}"
