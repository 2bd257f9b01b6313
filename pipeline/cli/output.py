"""Rows on stdout, a batch at a time."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from pipeline.cli.options import Format
from pipeline.store.spreadsheet import as_text

Batch = Sequence[Sequence[Any]]


def show_records(records: Sequence[Mapping[str, Any]], style: Format) -> None:
    """Results computed on the spot, to the dataset's twelve digits. One row reads downwards."""
    columns = list(records[0])
    rows = [[_rounded(record[column]) for column in columns] for record in records]
    if style is Format.TABLE and len(rows) == 1:
        width = max(map(len, columns))
        for column, value in zip(columns, rows[0], strict=True):
            print(f"{column:<{width}}  {_cell(value)}".rstrip())
    else:
        show(columns, [rows], style)


def show(columns: Sequence[str], batches: Iterable[Batch], style: Format) -> None:
    if style is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        for batch in chain([[columns]], batches):
            writer.writerows(zip(*map(_csv_column, zip(*batch, strict=True)), strict=True))
    elif style is Format.JSON:
        sys.stdout.writelines(_json(columns, batches))
    else:
        sys.stdout.writelines(_aligned(columns, batches, markdown=style is Format.MARKDOWN))


def _rounded(value: Any) -> Any:
    return float(f"{value:.12g}") + 0 if isinstance(value, float) else value


def _csv_column(values: Sequence[Any]) -> Iterable[Any]:
    """A column at a time, so that a column of numbers costs nothing per row."""
    kinds = set(map(type, values))
    if not kinds & {str, bool}:
        return values
    shown = {v: as_text(v) if isinstance(v, str) else _cell(v) for v in set(values)}
    return map(shown.get, values)


def _json(columns: Sequence[str], batches: Iterable[Batch]) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, default=_json_value).encode
    separator = ""
    yield "["
    for batch in batches:
        for row in batch:
            # JSON has no infinity.
            values = (None if type(v) is float and not math.isfinite(v) else v for v in row)
            yield f"{separator}\n{encode(dict(zip(columns, values, strict=True)))}"
            separator = ","
    yield "\n]\n"


def _json_value(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return str(value)


def _aligned(columns: Sequence[str], batches: Iterable[Batch], markdown: bool) -> Iterator[str]:
    """Columns widen to fit, since cutting a cell would show a wrong number."""
    cell = _markdown_cell if markdown else _cell
    left, middle, right = ("| ", " | ", " |") if markdown else ("", "  ", "")
    header = list(map(cell, columns))
    widths = [max(3, len(name)) for name in header]
    numeric = [False] * len(columns)

    def line(cells: Sequence[str]) -> str:
        padded = map(
            lambda text, n, w: text.rjust(w) if n else text.ljust(w), cells, numeric, widths
        )
        return f"{left}{middle.join(padded)}{right}".rstrip() + "\n"

    for number, batch in enumerate(chain(batches, [[]])):
        rows = [list(map(cell, row)) for row in batch]
        for index in range(len(columns) if rows else 0):
            widths[index] = max(widths[index], *(len(row[index]) for row in rows))
            numeric[index] |= any(type(row[index]) in (int, float, Decimal) for row in batch)
        if number == 0:
            yield line(header)
            yield line(["-" * width for width in widths])
        yield from map(line, rows)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else str(value)
    # A control character in a user's text would break the row, or drive the terminal.
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _markdown_cell(value: Any) -> str:
    return _cell(value).translate({ord(mark): f"\\{mark}" for mark in "\\|<[*`"})
