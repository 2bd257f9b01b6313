"""The aggregate stage: evaluate each view whose SQL or data has changed."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack

from pipeline.errors import RunError
from pipeline.stages.sources import Sources
from pipeline.store import fingerprint, views
from pipeline.store.manifest import Entry, Manifest, Part
from pipeline.store.views import View


class Result:
    """A view's stored rows.

    A view of simulated rounds has `shard` in its key, and is evaluated one shard at a time. Memory
    then stays flat at any number of rounds, and a longer run reads only its new shards.
    """

    def __init__(self, sources: Sources, view: View) -> None:
        self.sources, self.view = sources, view
        self.path = sources.folder.views(sources.game) / view.name
        self.manifest = Manifest.load(self.path / "manifest.json")
        simulated = sorted(view.words & sources.simulated)
        if simulated and (len(simulated) > 1 or "shard" not in view.key):
            raise RunError(f"{view.label}: read one simulated dataset, with shard in the key.")
        self.rounds = simulated[0] if simulated else None
        self.reads = view.words - sources.simulated
        code = fingerprint.of_code(__name__)
        self.inputs = {
            "SQL": fingerprint.of_values(view.sql, views.macros(), code),
            "data": sources.digest(self.reads),
        }
        self.pieces: dict[str, Part | None] = {"rows.parquet": None}
        if self.rounds:
            shards = sources.files[self.rounds]
            self.pieces = {f"{part.digest}-{part.first_rows or 0}.parquet": part for part in shards}

    def missing(self) -> list[str]:
        entries = {} if self.manifest.changed(self.inputs) else self.manifest.entries
        return [
            name
            for name in self.pieces
            if name not in entries or fingerprint.of_file(self.path / name) != entries[name].digest
        ]

    def evaluate(self, names: list[str], step: Callable[[], None]) -> None:
        from pipeline.store import database, files

        if self.manifest.changed(self.inputs):
            shutil.rmtree(self.path, ignore_errors=True)
            self.manifest = Manifest(self.inputs)
        files.remove_drafts(self.path)
        order = ", ".join(map(database.quoted, self.view.key))
        with self.sources.reading(self.view, self.reads) as connection, ExitStack() as on_exit:
            on_exit.callback(self.manifest.save, self.path / "manifest.json")
            query = ""
            for name in names:
                if self.rounds and (shard := self.pieces[name]):
                    database.define(connection, self.rounds, database.scan([shard]))
                query = query or database.without_hugeints(connection, self.view.sql)
                rows = database.export(connection, f"{query} order by {order}", self.path / name)
                digest = str(fingerprint.of_file(self.path / name))
                self.manifest.entries[name] = Entry(digest, rows)
                step()

    def parts(self) -> list[Part]:
        return [Part(self.path / name, self.manifest.entries[name].digest) for name in self.pieces]


def all_views(game: str) -> list[View]:
    return views.of_game(game) + views.spanning()


def steps(sources: Sources) -> int:
    """How many queries a whole evaluation takes."""
    return sum(
        sum(len(sources.files[name]) for name in view.words & sources.simulated) or 1
        for view in all_views(sources.game)
    )


def aggregate(sources: Sources, force: bool, advance: Callable[..., None]) -> list[str]:
    """Adds every view to `sources`, and returns the names of those that it evaluated."""
    evaluated = []
    for view in filter(sources.has_parts_for, all_views(sources.game)):
        result = Result(sources, view)
        if missing := list(result.pieces) if force else result.missing():
            result.evaluate(missing, advance)
            evaluated.append(view.name)
        advance(len(result.pieces) - len(missing))
        sources.add(view, result.parts())
    return evaluated


def tables(sources: Sources) -> list[View]:
    """The aggregated views that are published."""
    return [v for v in all_views(sources.game) if v.published and v.name in sources.files]
