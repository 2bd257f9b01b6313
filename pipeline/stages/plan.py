"""What a command was asked for, as one job per dataset and variant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pipeline import games
from pipeline.errors import BadInputError, way_out
from pipeline.games import variants
from pipeline.games.dataset import Enumeration, Shard, Simulation
from pipeline.games.game import Game
from pipeline.games.rules import Rules
from pipeline.games.variants import Variant
from pipeline.store import fingerprint
from pipeline.store.folder import Folder
from pipeline.store.manifest import Part


@dataclass(frozen=True, eq=False)
class Job:
    game: Game
    dataset: Enumeration | Simulation
    variant: Variant | None
    needs: tuple["Job", ...]
    seed: int
    rounds: int

    @property
    def place(self) -> tuple[str, str]:
        return self.dataset.name, self.variant.name if self.variant else "all"

    def __str__(self) -> str:
        return "/".join(self.place)

    @cached_property
    def rules(self) -> Rules | None:
        """Ignored rules are left out, so that reading one fails instead of going stale."""
        if self.variant is None:
            return None
        kept = {key: value for key, value in self.variant.rules if key not in self.dataset.ignores}
        return self.game.rules.model_construct(**kept)

    @cached_property
    def inputs(self) -> dict[str, str]:
        """All that a shard depends on, apart from the seed and number in its name."""
        dataset, make = self.dataset, self.game.path(self.dataset.make)
        size = dataset.shard_rounds if isinstance(dataset, Simulation) else dataset.shards
        rules = self.variant and self.variant.rules.model_dump_json(exclude=set(dataset.ignores))
        code = fingerprint.of_code(make.split(":")[0], "pipeline.stages.shard")
        return {
            "rules": fingerprint.of_values(rules),
            "code": fingerprint.of_values(make, code),
            "shard size": str(size),
            "earlier data": fingerprint.of_values([job.inputs for job in self.needs]),
        }

    def shards(self) -> dict[str, int]:
        """Each shard's file name, with the rounds wanted from it."""
        if isinstance(self.dataset, Enumeration):
            return {f"part-{number:03}.parquet": 0 for number in range(self.dataset.shards)}
        size = self.dataset.shard_rounds
        return {
            f"seed-{self.seed}-{number:07}.parquet": min(size, self.rounds - start)
            for number, start in enumerate(range(0, self.rounds, size))
        }

    def shard(
        self, path: Path, needs: dict[str, tuple[Part, ...]], number: int, rounds: int
    ) -> Shard:
        make = self.game.path(self.dataset.make)
        return Shard(
            path, self.dataset, make, self.place[1], self.rules, needs, number, self.seed, rounds
        )


@dataclass(frozen=True)
class Plan:
    folder: Folder
    variants: dict[str, list[Variant]]  # By game.
    jobs: list[Job]  # Everything that those games' tables read.
    targeted: list[Job]  # The jobs that the targets name.
    workers: int
    scheduler: str | None = None


def make_plan(
    folder: Folder,
    targets: Sequence[str],
    rules: Path | None,
    only: Sequence[str],
    rounds: int | None,
    seed: int,
    workers: int = 1,
    scheduler: str | None = None,
) -> Plan:
    wanted = datasets_of(targets)
    chosen = _variants(list(wanted), variants.read(rules), only)
    jobs: list[Job] = []
    for game in map(games.load, chosen):
        for dataset in game.datasets:
            for variant in chosen[game.name] if dataset.per_variant else [None]:
                needs = tuple(
                    job
                    for job in jobs
                    if job.dataset.name in dataset.needs
                    and (job.variant is None or job.variant is variant)
                )
                count = 0
                if isinstance(dataset, Simulation):
                    first = variant is None or variant is variants.built_in(game.name)[0]
                    asked = rounds if dataset.name in wanted[game.name] else None
                    count = asked or (dataset.rounds if first else dataset.other_rounds)
                jobs.append(Job(game, dataset, variant, needs, seed, count))
    targeted = [job for job in jobs if job.dataset.name in wanted[job.game.name]]
    return Plan(folder, chosen, jobs, targeted, workers, scheduler)


def datasets_of(targets: Sequence[str]) -> dict[str, set[str]]:
    """The datasets that the targets name, by game."""
    wanted: dict[str, set[str]] = {}
    for target in targets or games.NAMES:
        name = games.spelled(target)
        # A dataset's name starts with its game's, which saves loading the others.
        found = {
            (game, dataset.name)
            for game in games.NAMES
            if name.startswith(game)
            for dataset in games.load(game).datasets
            if name in (game, dataset.name)
        }
        if not found:
            datasets = [each.name for game in games.NAMES for each in games.load(game).datasets]
            known = (
                datasets if name.startswith(tuple(f"{g}_" for g in games.NAMES)) else games.NAMES
            )
            raise BadInputError(f'"{target}" is not a game or a dataset. {way_out(name, known)}')
        for game, dataset in found:
            wanted.setdefault(game, set()).add(dataset)
    return wanted


def _variants(
    names: list[str], added: list[Variant], only: Sequence[str]
) -> dict[str, list[Variant]]:
    """With `only`, a game that has none of those variants is left alone."""
    every = {game: variants.of_game(game, added) for game in games.NAMES if game in names}
    known = dict.fromkeys(variant.name for each in every.values() for variant in each)
    for name in only:
        if games.spelled(name) not in known:
            raise BadInputError(
                f'"{name}" is not a variant of {", ".join(every)}. {way_out(name, known)}'
            )
    kept = set(map(games.spelled, only)) or set(known)
    chosen = {game: [v for v in each if v.name in kept] for game, each in every.items()}
    return {game: each for game, each in chosen.items() if each}
