"""CSV and TSV."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..dialogue import Dialogue
from ..errors import InputError, at
from .columns import check_columns, find_columns
from .options import Options
from .records import read_records
from .source import Source

_DELIMITERS = ",\t;|"
_TITLE_ROWS = 30


class Header(NamedTuple):
    known: int  # how many of its names have a role
    delimiter: str
    line: int
    names: list[str]


def find_header(head: str, options: Options) -> Header | None:
    """The row and the delimiter that give the most columns with known names."""
    lines = islice(
        ((n, line) for n, line in enumerate(head.split("\n"), 1) if line.strip(_DELIMITERS + " ")),
        _TITLE_ROWS,
    )
    headers = []
    for number, line in lines:
        for delimiter in "\t" if options.format == "tsv" else _DELIMITERS:
            names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
            headers.append(Header(len(find_columns(names, options.columns)), delimiter, number, names))
    return max(headers, key=lambda h: (h.known, -h.line, len(h.names)), default=None)


def is_table(source: Source, options: Options) -> bool:
    header = find_header(source.head, options)
    if header is None or any(": " in name for name in header.names):
        return False
    named_so = source.name.lower().endswith((".csv", ".tsv"))
    return header.known >= 2 or (len(header.names) > 1 and header.known == header.line == 1) or named_so


def read_table(source: Source, options: Options) -> Iterator[Dialogue]:
    header = find_header(source.head, options)
    if header is None:
        raise InputError("the table is empty")
    with at(f"line {header.line}"):
        check_columns(header.names, options.columns)
    csv.field_size_limit(2**31 - 1)
    text = source.text()
    try:
        records = list(_records(text, header, options, csv.QUOTE_MINIMAL))
    except InputError:
        if header.delimiter != "\t":
            raise
        records = list(_records(text, header, options, csv.QUOTE_NONE))  # much TSV takes quotes literally
    yield from read_records(lambda: records, source.stem, options) if records else [Dialogue(source.stem)]


def _records(text: str, header: Header, options: Options, quoting: int) -> Iterator[tuple[str, dict[str, str]]]:
    names = [name if name not in header.names[:i] else f"{name}_{i + 1}" for i, name in enumerate(header.names)]
    columns = find_columns(names, options.columns)
    # A row with none of these, such as one of totals, is no message.
    said = [columns[role] for role in ("text", "speaker", "speaker_id") if role in columns]
    needed = 1 + names.index(columns["text"])
    lines = islice(io.StringIO(text), header.line, None)
    rows = csv.reader(lines, delimiter=header.delimiter, quoting=quoting, strict=True, skipinitialspace=True)  # type: ignore[arg-type]
    place = f"line {header.line + 1}"
    try:
        for row in rows:
            if any(map(str.strip, row)) and [cell.strip() for cell in row] != header.names:
                if any(map(str.strip, row[len(names) :])) or len(row) < needed:
                    raise InputError(
                        f"{place}: it has {len(row)} cells and the header has {len(names)}: a text that holds "
                        f"{header.delimiter!r} or a line break must be in double quotes"
                    )
                row += [""] * (len(names) - len(row))
                record = {name: cell for name, cell, given in zip(names, row, header.names) if given}
                if any(record[name].strip() for name in said):
                    yield place, record
            place = f"line {header.line + rows.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{place}: a double quote is out of place or never closed ({error})") from None
