"""Everything that one game's SQL can read, and a connection that is opened only if needed."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from pipeline.errors import RunError
from pipeline.games.dataset import Simulation
from pipeline.stages.plan import Job, Plan
from pipeline.store import fingerprint, views
from pipeline.store.manifest import Part
from pipeline.store.views import View

if TYPE_CHECKING:
    from pipeline.store.database import Connection


class Sources:
    def __init__(self, plan: Plan, game: str, facts: dict[Job, list[Part]]) -> None:
        self.folder = plan.folder
        self.game = game
        jobs = [job for job in plan.jobs if job.game.name == game]
        self.files: dict[str, list[Part]] = {}
        for job in jobs:
            self.files.setdefault(f"raw.{job.dataset.name}", []).extend(facts[job])
        runs = [(job, job.dataset) for job in jobs if isinstance(job.dataset, Simulation)]
        self.simulated = {f"raw.{dataset.name}" for _, dataset in runs}
        self.records: dict[str, list[dict[str, object]]] = {
            "game.variants": [
                {
                    "game": game,
                    "variant": variant.name,
                    "variant_order": order,
                    "built_in": variant.built_in,
                    "description": variant.description,
                    "rules": json.dumps(variant.rules.model_dump(mode="json"), ensure_ascii=False),
                }
                for order, variant in enumerate(plan.variants[game], start=1)
            ],
            "game.simulations": [
                {
                    "game": game,
                    "dataset": dataset.name,
                    "variant": job.place[1],
                    "seed": job.seed,
                    "rounds": job.rounds,
                    "round_unit": dataset.unit,
                    "description": dataset.row,
                }
                for job, dataset in runs
            ],
        }
        self._defined: set[str] = set()

    def add(self, view: View, parts: list[Part]) -> None:
        self.files[view.name] = parts
        if view.name.startswith(f"{self.game}_"):
            self.files[view.name.replace(f"{self.game}_", "game.", 1)] = parts

    def has_parts_for(self, view: View) -> bool:
        """Shared SQL passes over a game that lacks what it reads, such as simulations."""
        spanning = {each.name for each in views.spanning()}
        wanted = (word for word in view.words if word.startswith("game.") or word in spanning)
        return all(self.files.get(word) or self.records.get(word) for word in wanted)

    def digest(self, names: Iterable[str]) -> str:
        wanted = set(names)
        files = {name: [p[1:] for p in self.files[name]] for name in wanted & self.files.keys()}
        records = {name: self.records[name] for name in wanted & self.records.keys()}
        return fingerprint.of_values(files, records)

    @cached_property
    def _connection(self) -> "Connection":
        from pipeline.store import database

        connection = database.connect(spill=self.folder.views(self.game) / "spill")
        connection.execute(views.macros())
        return connection

    @contextmanager
    def reading(self, view: View, names: Iterable[str]) -> Iterator["Connection"]:
        """A connection on which these names are defined. An error names the view's file."""
        import duckdb

        from pipeline.store import database

        try:
            for name in set(names) - self._defined:
                if name in self.files:
                    database.define(self._connection, name, database.scan(self.files[name]))
                elif name in self.records:
                    database.define(self._connection, name, database.values(self.records[name]))
                else:
                    continue
                self._defined.add(name)
            yield self._connection
        except duckdb.Error as error:
            raise RunError(f"{view.label}: {error}") from error
