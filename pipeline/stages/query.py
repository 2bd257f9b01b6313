"""A connection for users' SQL: published tables by name, built datasets as `raw.<name>`."""

import re
from pathlib import Path

import duckdb

from pipeline import games
from pipeline.errors import BadInputError, RunError, way_out
from pipeline.store import database, fingerprint, package, views
from pipeline.store.folder import Folder
from pipeline.store.manifest import Manifest, Part


def connect(folder: Folder, query: str) -> database.Connection:
    """Defines only what the query names, unless it asks what there is."""
    words = set(re.findall(r"\w+", query.lower()))
    everything = bool(words & {"show", "information_schema", "duckdb_views", "duckdb_columns"})
    connection = database.connect()
    for name in package.tables(package.read(folder)):
        if everything or name in words:
            if not folder.table(name).is_file():
                raise RunError(f"{folder.table(name)} is missing. Run: cardodds build")
            database.define(connection, name, database.scan_files([folder.table(name)]))
    for dataset, parts in _raw_data(folder, None if everything else words).items():
        for part in parts if dataset in words else ():
            if fingerprint.of_file(part.path) != part.digest:
                raise RunError(f"{part.path} is damaged or missing. Build it again.")
        database.define(connection, f"raw.{dataset}", database.scan(parts))
    return connection


def _raw_data(folder: Folder, names: set[str] | None) -> dict[str, list[Part]]:
    """The last finished run of each variant."""
    datasets: dict[str, list[Part]] = {}
    for dataset, variant in folder.stored():
        if names is None or dataset in names:
            manifest = Manifest.load(folder.shard_manifest(dataset, variant))
            if parts := manifest.parts(folder.shards(dataset, variant)):
                datasets.setdefault(dataset, []).extend(parts)
    return datasets


def save(connection: database.Connection, query: str, path: Path) -> None:
    if path.suffix.lower() not in database.FORMATS:
        raise BadInputError(f"{path}: the name must end in {', '.join(database.FORMATS)}.")
    if path.exists():
        raise BadInputError(f"{path} already exists. Remove it, or choose another name.")
    database.define(connection, "_result", query)
    query = "from _result"
    if path.suffix.lower() == ".parquet":
        query = database.without_hugeints(connection, query)
    if path.suffix.lower() == ".csv":
        query = database.without_formulas(connection, query)
    database.export(connection, query, path.absolute())


def explained(folder: Folder, error: duckdb.Error) -> BadInputError:
    """DuckDB suggests columns well, but knows only the tables that the query named."""
    missing = re.match(r'Catalog Error: Table with name "?(.+?)"? does not exist', str(error))
    return no_such_table(folder, missing[1]) if missing else BadInputError(str(error))


def no_such_table(folder: Folder, name: str) -> BadInputError:
    published = list(package.tables(package.read(folder)))
    if folder.has_tables() and not published:
        return BadInputError(f"{folder.root / package.DESCRIPTOR} is damaged or missing.")
    built = [f"raw.{dataset}" for dataset in _raw_data(folder, None)]
    name = name.lower().removeprefix("raw.")
    if f"raw.{name}" in built:
        return BadInputError(f'"{name}" is a raw dataset. Query it as raw.{name}.')
    for game in (game for game in games.NAMES if name.startswith(game) and name not in published):
        tables = [view.name for view in views.of_game(game) if view.published]
        if name in tables + [dataset.name for dataset in games.load(game).datasets]:
            return BadInputError(
                f"{name} is not built in {folder.root}. Run: cardodds build {game}"
            )
    if not published + built:
        return BadInputError(f"There is no dataset in {folder.root}. Run: cardodds build")
    guess = way_out(name, published + built).partition("Choose")[0].strip()
    return BadInputError(f'"{name}" is not a table. {guess or "List them with: cardodds tables"}')
