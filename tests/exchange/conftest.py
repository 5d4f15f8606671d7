import pytest

from tephra_desk.exchange.tephra.imports.sources import read_file


@pytest.fixture(scope="session")
def read_saved(tmp_path_factory):
    """Saves bytes as a file and imports it."""
    path = tmp_path_factory.mktemp("imports") / "brought"

    def read(data):
        path.write_bytes(data)
        return read_file(path)

    return read
