"""Rows as the files that programs make of them."""

import csv
import io
import zipfile

import openpyxl


def as_csv(rows, spell=str, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([[c if isinstance(c, str) else spell(c) for c in row] for row in rows])
    return text.getvalue()


def as_markdown(rows, edge="|"):
    lines = [edge + " | ".join(map(str, row)) + edge for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "\n".join(lines) + "\n"


def as_xlsx(rows, change=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


def repacked(data, change, part="sheet1"):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return packed.getvalue()
