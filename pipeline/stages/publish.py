"""The publish stage: verified tables, with the files that describe and package them."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pipeline import games
from pipeline.errors import RunError
from pipeline.stages import aggregate, progress, verify
from pipeline.stages.sources import Sources
from pipeline.store import fingerprint, package, views
from pipeline.store.edition import Edition
from pipeline.store.folder import Folder
from pipeline.store.package import Json

DICTIONARY = "DICTIONARY.md"


def inputs(sources: Sources) -> str:
    layout = [*views.SQL.glob("*/report.toml"), *(Path(__file__).parents[1]).glob("report/*.jinja")]
    return fingerprint.of_values(
        verify.inputs(sources),
        [view.sql for view in aggregate.all_views(sources.game)],
        [fingerprint.of_file(path) for path in sorted(layout)],
        fingerprint.of_code(__name__),
    )


def is_current(edition: Edition, built: Sequence[Sources]) -> bool:
    same = not edition.last.changed({sources.game: inputs(sources) for sources in built})
    return same and all(map(edition.is_intact, edition.last.entries))


def publish(folder: Folder, built: Sequence[Sources], force: bool = False) -> bool:
    """Returns whether there was anything to do."""
    for sources in built:
        if not verify.passed(sources):
            raise RunError(f"{sources.game} is stale or unverified. Run: cardodds verify")
    edition = Edition(folder, force)
    if not force and is_current(edition, built):
        return False
    import duckdb

    try:
        with edition.staged():
            kept = _keep_other_games(edition, {sources.game for sources in built})
            edition.inputs |= {sources.game: inputs(sources) for sources in built}
            _assemble(edition, built, kept)
    except duckdb.Error as error:
        raise RunError(f"Nothing was published: {error}") from error
    return True


def _keep_other_games(edition: Edition, built: set[str]) -> list[Json]:
    """The resources of the games that are not being built, which must be whole to be kept."""
    folder = edition.folder
    published = package.read(folder)
    resources = published.get("resources", [])
    others = {resource["game"] for resource in resources} - built - {"all"}
    if not published and edition.last.inputs.keys() & (set(games.NAMES) - built):
        raise RunError(f"{folder.root / package.DESCRIPTOR} is damaged. Run: cardodds build")
    for resource in resources:
        game, path = resource["game"], folder.root / resource["path"]
        if resource["hash"] != f"sha256:{package.sha256(path)}":
            if game in others or (game == "all" and others):
                target = f" {game}" if game in others else ""
                raise RunError(f"{path} is damaged or missing. Run: cardodds build{target}")
            progress.say("publish", f"{path} is damaged or missing; writing it again")
        if game in others:
            edition.keep(resource["path"])
    edition.inputs |= {game: edition.last.inputs.get(game, "") for game in others}
    return [resource for resource in resources if resource["game"] in others]


def _assemble(edition: Edition, built: Sequence[Sources], kept: list[Json]) -> None:
    from pipeline.report import dictionary, page
    from pipeline.stages import release, tables

    resources = tables.write(edition, built, kept)
    descriptor = tables.descriptor(resources)
    table_files = {
        name: edition.paths[f"tables/{name}.parquet"] for name in package.tables(descriptor)
    }
    with ThreadPoolExecutor(1) as pool:
        database = pool.submit(
            release.write_database, edition.stage(release.DATABASE), descriptor, table_files
        )
        page.write(edition, table_files)
        edition.write(DICTIONARY, dictionary.text(descriptor))
        database.result()
    documents = [name for name in edition.paths if name.startswith("report/")]
    descriptor["documents"] = [DICTIONARY, *sorted(documents)]
    edition.write(package.DESCRIPTOR, json.dumps(descriptor, indent=1, ensure_ascii=False) + "\n")
    names = sorted(package.files(descriptor) - {package.CHECKSUMS})
    lines = (f"{package.sha256(edition.paths[name])}  {name}\n" for name in names)
    edition.write(package.CHECKSUMS, "".join(lines))
    contents = {name: edition.paths[name] for name in [*names, package.CHECKSUMS]}
    release.write_zip(edition.stage(release.ZIP), contents)
    edition.write(release.SCRIPT, release.script(edition.folder, descriptor, table_files))
