"""The stages in order."""

import time
from concurrent.futures import ThreadPoolExecutor

from pipeline.games.dataset import Enumeration, Simulation
from pipeline.stages import aggregate, progress, publish, raw, runner, verify
from pipeline.stages.plan import Plan
from pipeline.stages.sources import Sources
from pipeline.store import edition, package

STAGES = ("enumerate", "simulate", "aggregate", "verify", "publish")


def build(plan: Plan, last: str = "publish", force: tuple[str, ...] = ()) -> None:
    """Runs the stage `last` after any earlier work that it needs, and redoes those in `force`."""
    stages = STAGES[: STAGES.index(last) + 1]
    package.read(plan.folder)  # Refuses a newer format before anything is touched.
    with plan.folder.locked():
        edition.finish_commit(plan.folder)
        facts = _make_raw_data(plan, last, force)
        if "aggregate" not in stages:
            return
        built = [Sources(plan, game, facts) for game in plan.variants]
        _aggregate(plan, built, "aggregate" in force)
        if "verify" in stages:
            _verify(plan, built, "verify" in force)
        if "publish" in stages:
            started = time.perf_counter()
            with progress.bar("publish"):
                wrote = publish.publish(plan.folder, built, "publish" in force)
            progress.done("publish", f"wrote {plan.folder.root}" if wrote else None, started)


def _make_raw_data(plan: Plan, last: str, force: tuple[str, ...]) -> runner.Facts:
    jobs = plan.jobs
    if last in ("enumerate", "simulate"):
        kind = Enumeration if last == "enumerate" else Simulation
        wanted = {job for job in plan.targeted if isinstance(job.dataset, kind)}
        if last == "enumerate":
            wanted |= {need for job in plan.targeted for need in job.needs}
        for job in reversed(plan.jobs):
            wanted |= set(job.needs if job in wanted else ())
        jobs = [job for job in plan.jobs if job in wanted]
    enumerations = [job for job in jobs if isinstance(job.dataset, Enumeration)]
    simulations = [job for job in jobs if isinstance(job.dataset, Simulation)]
    stored = (raw.RawData(plan.folder, job) for job in simulations)
    raw.check_space(plan.folder, sum(each.bytes_needed() for each in stored))
    facts: runner.Facts = {}
    for stage, each in (("enumerate", enumerations), ("simulate", simulations)):
        forced = plan.targeted if stage in force else []
        if each:
            runner.run(stage, plan, each, facts, forced)
        elif stage == last:
            progress.say(stage, f"these targets have nothing to {stage}")
    return facts


def _aggregate(plan: Plan, built: list[Sources], force: bool) -> None:
    started = time.perf_counter()
    total = sum(map(aggregate.steps, built))
    with ThreadPoolExecutor(plan.workers) as pool, progress.bar("aggregate", total) as advance:
        done = pool.map(lambda sources: aggregate.aggregate(sources, force, advance), built)
        names = [name for each in done for name in each]
    which = ", ".join(names) if len(names) <= 5 else f"{len(names)} views"
    progress.done("aggregate", f"evaluated {which}" if names else None, started)


def _verify(plan: Plan, built: list[Sources], force: bool) -> None:
    started = time.perf_counter()
    waiting = [sources for sources in built if force or not verify.passed(sources)]
    with ThreadPoolExecutor(plan.workers) as pool:
        list(pool.map(verify.verify, waiting))
    names = ", ".join(sources.game for sources in waiting)
    progress.done("verify", f"passed {names}" if names else None, started)
