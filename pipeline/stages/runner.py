"""The enumerate and simulate stages: make the shards that are missing, side by side."""

import shutil
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice

from pipeline.games.dataset import Shard
from pipeline.stages import progress
from pipeline.stages.plan import Job, Plan
from pipeline.stages.raw import RawData
from pipeline.store import files
from pipeline.store.manifest import Entry, Part

Facts = dict[Job, list[Part]]
Work = dict[RawData, list[str]]


def run(stage: str, plan: Plan, jobs: Sequence[Job], facts: Facts, forced: Sequence[Job]) -> None:
    """Adds these jobs' shards to `facts`."""
    started = time.perf_counter()
    stored = [RawData(plan.folder, job) for job in jobs]
    with ThreadPoolExecutor(plan.workers) as pool:
        names = list(pool.map(lambda raw: _shards_to_make(stage, raw, raw.job in forced), stored))
    work = {raw: each for raw, each in zip(stored, names, strict=True) if each}
    facts |= {raw.job: raw.finish() for raw in stored if raw not in work}
    if not work:
        progress.done(stage, None, started)
        return
    total = sum(map(len, work.values()))
    datasets = dict.fromkeys(raw.job.dataset.name for raw in work)
    with _workers(stage, plan) as (executor, slots), progress.bar(stage, total) as advance:
        while work:
            ready = {raw: work.pop(raw) for raw in list(work) if facts.keys() >= set(raw.job.needs)}
            for _ in _make(executor, slots, ready, facts):
                advance()
            for raw in ready:
                files.remove_drafts(raw.path)  # A cluster's worker may have died on one.
                facts[raw.job] = raw.finish()
    which = ", ".join(datasets) if len(datasets) <= 3 else f"{len(datasets)} datasets"
    progress.done(stage, f"wrote {total:,} shard{'s' * (total > 1)} of {which}", started)


def _shards_to_make(stage: str, raw: RawData, force: bool) -> list[str]:
    if force:
        shutil.rmtree(raw.aside, ignore_errors=True)
    elif raw.stale and raw.holds_other_runs():
        changed = " and ".join(raw.stale)
        progress.say(stage, f"{raw.job}: {changed} changed; old runs are in {raw.set_aside()}")
    if force or raw.manifest.changed(raw.job.inputs):
        raw.discard()
    absent, damaged = raw.survey()
    for name in damaged:
        progress.say(stage, f"{raw.path / name} is damaged or missing; making it again")
    if absent or damaged:
        raw.claim(absent + damaged)
    return absent + damaged


@contextmanager
def _workers(stage: str, plan: Plan) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many shards it works on at once."""
    if plan.scheduler and stage == "simulate":
        from pipeline.stages import cluster

        with cluster.connected(plan.scheduler, plan.folder) as workers:
            yield workers
    else:
        with ThreadPoolExecutor(plan.workers) as pool:
            yield pool, plan.workers


def _make(executor: Executor, slots: int, work: Work, facts: Facts) -> Iterator[None]:
    """Yields as each shard lands. Manifests are saved on the way, so a killed run can resume."""
    from pipeline.stages import shard

    waiting = ((raw, each) for raw in work for each in _shards(raw, set(work[raw]), facts))
    running: dict[Future[Entry], tuple[RawData, str]] = {}
    unsaved: set[RawData] = set()
    next_save = time.monotonic() + 0.5
    try:
        while True:
            for raw, each in islice(waiting, 2 * slots - len(running)):
                running[executor.submit(shard.write, each)] = raw, each.path.name
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                raw, name = running.pop(future)
                raw.manifest.entries[name] = future.result()
                unsaved.add(raw)
                yield
            if (now := time.monotonic()) > next_save:
                while unsaved:
                    unsaved.pop().save()
                # A manifest of a million shards takes seconds to save.
                next_save = now + max(0.5, 50 * (time.monotonic() - now))
    finally:
        for future in running:
            future.cancel()
        for raw in unsaved:
            raw.save()


def _shards(raw: RawData, names: set[str], facts: Facts) -> Iterator[Shard]:
    needs = {need.dataset.name: tuple(facts[need]) for need in raw.job.needs}
    for number, (name, rounds) in enumerate(raw.job.shards().items()):
        if name in names:
            # A damaged shard of a longer run is made whole again.
            stored = raw.manifest.entries.get(name, Entry("")).rounds
            yield raw.job.shard(raw.path / name, needs, number, max(rounds, stored))
