import pytest

import linreg_teach as lt


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Saves text or bytes as a file, and reads it back."""
    path = tmp_path_factory.mktemp("files") / "data.csv"

    def read(content, *columns, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return lt.read_samples(path, *columns, **options)

    return read


@pytest.fixture(scope="session")
def read_table(tmp_path_factory):
    """Saves text as a file, and reads back its whole table."""
    path = tmp_path_factory.mktemp("files") / "data.csv"

    def read_table(content, **options):
        path.write_bytes(content.encode())
        return lt.read_table(path, **options)

    return read_table
