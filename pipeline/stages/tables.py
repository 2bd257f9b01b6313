"""Published tables: each as CSV and Parquet, with its entry in `datapackage.json`."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

from pipeline import games
from pipeline.stages import aggregate
from pipeline.stages.sources import Sources
from pipeline.stages.verify import TYPES
from pipeline.store import database, fingerprint, package, views
from pipeline.store.edition import Edition
from pipeline.store.package import Json
from pipeline.store.views import View

LIBRARIES = ("duckdb", "matplotlib", "numba", "numpy", "polars", "scipy")


def write(edition: Edition, built: Sequence[Sources], kept: list[Json]) -> list[Json]:
    """Returns the resources of the whole dataset, in the dictionary's order."""
    tables: list[tuple[View, str, Sources | None]] = [
        (view, database.scan(sources.files[view.name]), sources)
        for sources in built
        for view in aggregate.tables(sources)
        if not view.spans_games
    ]
    others = sorted({resource["game"] for resource in kept})
    for view in views.spanning():
        parts = [database.scan(s.files[view.name]) for s in built if view.name in s.files]
        if others and (old := edition.folder.table(view.name)).exists():
            names = ", ".join(map(database.literal, others))
            parts.append(f"({database.scan_files([old])} where game in ({names}))")
        if parts:
            tables.append((view, " union all by name ".join(parts), None))
    connection = database.connect()
    with ThreadPoolExecutor(2) as pool:
        written = pool.map(lambda table: _write(edition, connection.cursor(), *table), tables)
        resources = kept + [resource for pair in written for resource in pair]
    order = ("all", *games.NAMES)
    return sorted(resources, key=lambda resource: (order.index(resource["game"]), resource["path"]))


def _write(
    edition: Edition,
    connection: database.Connection,
    view: View,
    rows: str,
    sources: Sources | None,
) -> list[Json]:
    types = database.column_types(connection, rows)
    # Ordinals put ranks and hand types in the games' order rather than the alphabet's.
    order = [f"{column}_order" if f"{column}_order" in types else column for column in view.key]
    query = database.as_published(connection, rows)
    query += f" order by {', '.join(map(database.quoted, order + view.key))}"
    count = connection.execute(f"select count(*) from ({rows})").fetchall()[0][0]
    glossary = views.glossary(sources.game if sources else "dataset")
    schema = {
        "fields": [
            {
                "name": name,
                "type": TYPES[kind],
                "description": glossary[name]["meaning"],
                "unit": glossary[name]["unit"],
            }
            for name, kind in types.items()
        ],
        "primaryKey": view.key,
    }
    resources = []
    for ending in ("csv", "parquet"):
        name = f"tables/{view.name}.{ending}"
        data = sources and sources.digest([view.name])
        inputs = fingerprint.of_values(data, view.key, fingerprint.of_code(__name__))
        if not (sources and edition.reuse(name, inputs)):
            database.export(connection, query, edition.stage(name))
        resources.append(
            {
                "name": view.name if ending == "csv" else f"{view.name}.parquet",
                "path": name,
                "format": ending,
                **({"encoding": "utf-8"} if ending == "csv" else {}),
                "hash": f"sha256:{package.sha256(edition.paths[name])}",
                "game": sources.game if sources else "all",
                "description": view.header["description"],
                "method": _method(view, sources),
                "example": view.header.get("example", f"select * from {view.name} limit 10"),
                "row_count": count,
                "schema": schema if ending == "csv" else _for_parquet(schema),
            }
        )
    return resources


def _for_parquet(schema: Json) -> Json:
    """frictionless reads Parquet through pandas, which turns an empty integer into NaN."""
    empty = {"missingValues": ["nan"]}
    fields = [field | empty if field["type"] == "integer" else field for field in schema["fields"]]
    return schema | {"fields": fields}


def _method(view: View, sources: Sources | None) -> str:
    if sources is None:
        return "reference"
    behind = views.behind(sources.game, [view.name])
    return "simulated" if any(each.words & sources.simulated for each in behind) else "exact"


def descriptor(resources: list[Json]) -> Json:
    return {
        "name": package.NAME,
        "title": "cardodds: card-game probabilities",
        "description": "Every number is exact, or carries its 95% interval. "
        "The simulations table gives each simulation's seed and rounds.",
        "version": version("cardodds"),
        "format_version": package.FORMAT_VERSION,
        "licenses": [
            {"name": "CC0-1.0", "path": "https://creativecommons.org/publicdomain/zero/1.0/"}
        ],
        "libraries": {name: version(name) for name in LIBRARIES},
        "resources": resources,
    }
