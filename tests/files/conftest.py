import io

import pytest

from spacy_syntsent.files.readers import open_table
from spacy_syntsent.files.writers import write_rows


@pytest.fixture(scope="session")
def cells():
    def read(path, **options):
        return [list(row.values()) for row in open_table(path, **options).rows()]

    return read


@pytest.fixture(scope="session")
def convert():
    """A table's bytes in another format, with a column of scores added."""

    def write(source, format, exact=False, **options):
        table, stream = open_table(source, **options), io.BytesIO()
        pairs = ((row, {"score": -0.5}) for row in table.rows())
        write_rows(stream, format, table, {"score": float}, pairs, exact)
        return stream.getvalue()

    return write


@pytest.fixture
def saved(tmp_path):
    """The path of a file with this text, in which "|" ends a line."""

    def save(text, name="in.csv"):
        (tmp_path / name).write_text(text.replace("|", "\n") + "\n", "utf-8")
        return tmp_path / name

    return save
