"""`tables` and `sql`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline import games
from pipeline.cli import options, output
from pipeline.cli.options import Format, FormatName, Out
from pipeline.errors import BadInputError
from pipeline.store import package
from pipeline.store.files import read_text


def tables(
    table: Annotated[
        str | None, typer.Argument(metavar="[TABLE]", help="A table or a game.")
    ] = None,
    out: Out = None,
    style: FormatName = Format.TABLE,
) -> None:
    """List the published tables, or one table's columns."""
    folder = options.folder(out)
    published = package.tables(package.read(folder))
    name = games.spelled(table or "")
    if name in published:
        fields = published[name]["schema"]["fields"]
        key = published[name]["schema"]["primaryKey"]
        rows = [
            (f["name"], f["type"], f["name"] in key, f["unit"], f["description"]) for f in fields
        ]
        output.show(("column", "type", "key", "unit", "meaning"), [rows], style)
    elif listed := [each for each in published.values() if name in ("", each["game"])]:
        about = [(t["name"], t["row_count"], t["method"], t["description"]) for t in listed]
        output.show(("table", "rows", "method", "description"), [about], style)
    elif name.removeprefix("raw.") in dict(folder.stored()):
        described = f"describe raw.{name.removeprefix('raw.')}"
        sql(
            f'select column_name as "column", column_type as type from ({described})',
            None,
            out,
            style,
        )
    else:
        from pipeline.stages.query import no_such_table

        raise no_such_table(folder, name)


def sql(
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]", help="DuckDB SQL.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Read the query from a file.")
    ] = None,
    out: Out = None,
    style: FormatName = Format.TABLE,
    result: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Write a new .parquet, .csv or .json file."),
    ] = None,
) -> None:
    """Query published tables by name, and built raw datasets as raw.<name>."""
    import duckdb

    from pipeline.stages.query import connect, explained, save

    if (query is None) == (file is None):
        raise BadInputError("Give either a query or --file.")
    text = read_text(file) if file else str(query)
    folder = options.folder(out)
    try:
        statements = duckdb.extract_statements(text)
        if not statements:
            raise BadInputError("The query is empty.")
        connection = connect(folder, text)
        for statement in statements[:-1]:
            connection.execute(statement)
        if result:
            save(connection, statements[-1].query, result)
            return
        connection.execute(statements[-1])
        columns = [column[0] for column in connection.description]
        if style is Format.JSON and len(set(columns)) < len(columns):
            raise BadInputError("JSON needs a different name for each column. Rename with AS.")
        output.show(columns, iter(lambda: connection.fetchmany(10_000), []), style)
    except duckdb.Error as error:
        raise explained(folder, error) from error
