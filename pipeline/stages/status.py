"""What is fresh, stale or damaged in an output folder. Nothing here writes."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.games.dataset import Simulation
from pipeline.stages import aggregate, publish, verify
from pipeline.stages.plan import Plan
from pipeline.stages.raw import RawData, runs
from pipeline.stages.runner import Facts
from pipeline.stages.sources import Sources
from pipeline.store import package
from pipeline.store.edition import Edition
from pipeline.store.manifest import Manifest


class Line(NamedTuple):
    stage: str
    target: str
    state: str  # fresh, missing, incomplete, stale, damaged or kept
    detail: str = ""


def status(plan: Plan) -> Iterator[Line]:
    facts: Facts = {}
    for job in plan.jobs:
        raw = RawData(plan.folder, job)
        stage = "simulate" if isinstance(job.dataset, Simulation) else "enumerate"
        line = Line(stage, str(job), *_raw_state(raw))
        if line.state == "fresh":
            raw.manifest.run = raw.run()
            facts[job] = raw.manifest.parts(raw.path)
        yield line
        for seed, rounds in runs(raw.manifest).items():
            if seed != job.seed or rounds > job.rounds:
                yield Line(stage, str(job), "kept", f"seed {seed}, {rounds:,} rounds")
        for path in sorted(raw.aside.glob("*/manifest.json")):
            for seed, rounds in runs(Manifest.load(path)).items():
                where = f"stale: seed {seed}, {rounds:,} rounds, in {path.parent}"
                yield Line(stage, str(job), "kept", where)
    yield from _other_variants(plan)
    for game in plan.variants:
        yield from _later_stages(plan, game, facts)
    if plan.folder.has_tables():
        for name in package.damaged(plan.folder):
            yield Line("publish", name, "damaged", "differs from SHA256SUMS")


def _raw_state(raw: RawData) -> tuple[str, str]:
    job = raw.job
    if not raw.manifest.entries:
        return "missing", "not built"
    if raw.stale:
        return "stale", f"{' and '.join(raw.stale)} changed"
    if job.rounds > (stored := runs(raw.manifest).get(job.seed, 0)):
        return "incomplete", f"seed {job.seed} has {stored:,} of {job.rounds:,} rounds"
    absent, damaged = raw.survey()
    if damaged:
        return "damaged", ", ".join(damaged[:3]) + " and more" * (len(damaged) > 3)
    if absent:
        return "incomplete", f"{len(absent):,} shards to go"
    return "fresh", f"seed {job.seed}, {job.rounds:,} rounds" if job.rounds else ""


def _other_variants(plan: Plan) -> Iterator[Line]:
    planned = {job.place for job in plan.jobs}
    for place in plan.folder.stored():
        if place not in planned and place[0].startswith(tuple(plan.variants)):
            stored = runs(Manifest.load(plan.folder.shard_manifest(*place)))
            for seed, rounds in stored.items():
                yield Line("simulate", "/".join(place), "kept", f"seed {seed}, {rounds:,} rounds")
            if not stored:
                yield Line("enumerate", "/".join(place), "kept", "not among these variants")


def _later_stages(plan: Plan, game: str, facts: Facts) -> Iterator[Line]:
    if any(job.game.name == game and job not in facts for job in plan.jobs):
        state = "stale" if plan.folder.views(game).exists() else "missing"
        yield from (Line(stage, game, state, "needs raw data") for stage in ("aggregate", "verify"))
        if any(t["game"] == game for t in package.tables(package.read(plan.folder)).values()):
            yield Line("publish", game, "kept", "published from other raw data")
        else:
            yield Line("publish", game, "missing", "needs raw data")
        return
    sources = Sources(plan, game, facts)
    for view in filter(sources.has_parts_for, aggregate.all_views(game)):
        result = aggregate.Result(sources, view)
        if result.missing():
            yield Line("aggregate", game, *_view_state(result))
            yield from (Line(s, game, "stale", "needs aggregate") for s in ("verify", "publish"))
            return
        sources.add(view, result.parts())
    yield Line("aggregate", game, "fresh")
    for stage, current in (
        ("verify", verify.passed(sources)),
        ("publish", publish.is_current(Edition(plan.folder), [sources])),
    ):
        yield Line(stage, game, *(("fresh", "") if current else ("stale", "not run on this data")))


def _view_state(result: aggregate.Result) -> tuple[str, str]:
    name = result.view.name
    if not result.manifest.entries:
        return "missing", f"{name} is not built"
    if changed := result.manifest.changed(result.inputs):
        return "stale", f"{name}: {' and '.join(changed)} changed"
    if result.pieces.keys() <= result.manifest.entries.keys():
        return "damaged", name
    return "stale", f"{name}: data changed"
