"""Checking a published copy of the dataset, with no raw data."""

from pipeline import games
from pipeline.errors import RunError
from pipeline.stages import verify
from pipeline.store import database, package, views
from pipeline.store.edition import finish_commit
from pipeline.store.folder import Folder


def check_files(folder: Folder) -> None:
    if damaged := package.damaged(folder):
        raise RunError(
            f"In {folder.root}, these files are missing or differ from {package.CHECKSUMS}: "
            f"{', '.join(damaged)}. Download them again, or run: cardodds build"
        )


def audit(folder: Folder) -> int:
    """Runs every check that needs only published tables, and returns how many tables passed."""
    if folder.committed.exists():
        with folder.locked():
            finish_commit(folder)
    check_files(folder)
    tables = package.tables(package.read(folder))
    connection = database.connect()
    connection.execute(views.macros())
    failures: list[str] = []
    for name, table in tables.items():
        database.define(connection, name, database.scan_files([folder.table(name)]))
        failures += verify.table_failures(connection, name, table["schema"]["primaryKey"])
        types = database.column_types(connection, f"from {name}")
        csv = database.scan_csv(folder.table(name, "csv"), types)
        either = f"(from {name} except all {csv}) union all ({csv} except all from {name})"
        if connection.execute(either).fetchone():
            failures.append(f"  {name}: its CSV and Parquet files differ.")
    checks = {check.path: check for game in games.NAMES for check in views.checks(game)}
    every_view = {view.name for game in games.NAMES for view in views.of_game(game)}
    for check in checks.values():
        if {word for word in check.words if "." in word or word in every_view} <= tables.keys():
            failures += verify.check_failures(connection, check)
    if failures:
        raise RunError("\n".join([f"{folder.root} failed verification:", *failures]))
    return len(tables)
