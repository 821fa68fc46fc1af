"""Small catalogue files, and what reading them goes wrong with."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from fleet.catalog_files import read_catalog
from rules import Refusal

HEADER = ["名称", "種別", "価格"]


def read(text):
    return read_catalog(text.encode())


def refusal_of(data):
    with pytest.raises(Refusal) as raised:
        read_catalog(data.encode() if isinstance(data, str) else data)
    return raised.value


def problems(data):
    return [(problem.code, problem.details["row"], problem.details["column"]) for problem in refusal_of(data).problems]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(data, part, old, new):
    """The workbook with one piece of its XML replaced, for what other programs write and openpyxl does not."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        assert old.encode() in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old.encode(), new.encode(), 1) if name == part else content)
    return file.getvalue()
