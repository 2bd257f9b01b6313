"""The verify stage. A check is a query for rows that must not exist."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pipeline.errors import RunError
from pipeline.stages import aggregate
from pipeline.stages.sources import Sources
from pipeline.store import fingerprint, views
from pipeline.store.manifest import Manifest

if TYPE_CHECKING:
    from pipeline.store.database import Connection

# A sheet holds 2**20 rows, one of them the header.
EXCEL_ROWS = 2**20 - 1
# The types that CSV, Parquet and Table Schema all hold without loss, with Table Schema's names.
TYPES = {"VARCHAR": "string", "BOOLEAN": "boolean", "DOUBLE": "number"} | {
    f"{sign}{size}": "integer"
    for sign in ("", "U")
    for size in ("TINYINT", "SMALLINT", "INTEGER", "BIGINT")
}


def inputs(sources: Sources) -> dict[str, str]:
    checks = [check.sql for check in views.checks(sources.game)]
    headers = [view.header for view in aggregate.tables(sources)]
    return {
        "data": sources.digest([*sources.files, *sources.records]),
        "checks": fingerprint.of_values(checks, views.macros(), fingerprint.of_code(__name__)),
        "descriptions": fingerprint.of_values(headers, views.glossary(sources.game)),
    }


def passed(sources: Sources) -> bool:
    """Whether exactly this data has passed exactly these checks."""
    receipt = Manifest.load(sources.folder.views(sources.game) / "verified.json")
    return not receipt.changed(inputs(sources))


def verify(sources: Sources) -> None:
    receipt = sources.folder.views(sources.game) / "verified.json"
    receipt.unlink(missing_ok=True)
    failures: list[str] = []
    for table in aggregate.tables(sources):
        with sources.reading(table, [table.name]) as connection:
            failures += table_failures(connection, table.name, table.key)
            failures += _undescribed(connection, table.name, sources.game)
    for check in filter(sources.has_parts_for, views.checks(sources.game)):
        with sources.reading(check, check.words) as connection:
            failures += check_failures(connection, check)
    if failures:
        raise RunError("\n".join([f"{sources.game} failed verification:", *failures]))
    Manifest(inputs(sources)).save(receipt)


def check_failures(connection: "Connection", check: views.View) -> Iterator[str]:
    return _failures(connection, f"{check.label}: {check.header['description']}", check.sql)


def table_failures(connection: "Connection", table: str, key: Sequence[str]) -> Iterator[str]:
    """What holds for every table."""
    from pipeline.store.database import column_types, quoted

    columns = ", ".join(map(quoted, key))
    blank = " or ".join(f"{quoted(column)} is null" for column in key)
    yield from _failures(
        connection,
        f"{table}: Keys are unique and never empty.",
        f"select {columns}, count(*) as copies from {table} group by all "
        f"having copies > 1 or {blank}",
    )
    types = column_types(connection, f"from {table}")
    if floats := [f"not isfinite({quoted(name)})" for name in types if types[name] == "DOUBLE"]:
        query = f"from {table} where {' or '.join(floats)}"
        yield from _failures(connection, f"{table}: Values are finite.", query)
    query = f"select count(*) as length from {table} having length > {EXCEL_ROWS}"
    yield from _failures(connection, f"{table}: A table fits in a spreadsheet.", query)


def _undescribed(connection: "Connection", table: str, game: str) -> Iterator[str]:
    from pipeline.store.database import column_types

    for name, kind in column_types(connection, f"from {table}").items():
        entry = views.glossary(game).get(name, {})
        if not (entry.get("meaning") and entry.get("unit")):
            yield f"  {table}: {name} needs a meaning and a unit in sql/{game}/columns.toml."
        if kind not in TYPES:
            yield f"  {table}: {name} is {kind}; cast it to bigint, double, varchar or boolean."


def _failures(connection: "Connection", promise: str, query: str) -> Iterator[str]:
    result = connection.execute(query)
    if rows := result.fetchmany(3):
        names = [column[0] for column in result.description]
        yield f"  {promise} Not so for:"
        for row in rows:
            yield "    " + ", ".join(f"{n}={value}" for n, value in zip(names, row, strict=True))
