"""`build`, the five stages, `status` and `clean`."""

import csv
import os
from collections.abc import Callable, Collection

from pipeline import games
from pipeline.cli import options, output
from pipeline.cli.options import (
    DEFAULT_SEED,
    Force,
    Format,
    FormatName,
    Out,
    Rounds,
    RulesFile,
    Scheduler,
    Seed,
    Targets,
    Variants,
    Workers,
)
from pipeline.stages import progress
from pipeline.store import package
from pipeline.store.folder import Folder

HELP = {
    "build": "Run every stage, skipping what is up to date.",
    "enumerate": "Write the exact counts and solved play as Parquet.",
    "simulate": "Write seeded shards of simulated play as Parquet.",
    "aggregate": "Evaluate the views in sql/.",
    "verify": "Run the checks. In a folder with no raw data, check the published copy.",
    "publish": "Write the verified tables, the dictionary and the report.",
}


def stage_command(name: str) -> Callable[..., None]:
    def command(
        targets: Targets = None,
        out: Out = None,
        rules: RulesFile = None,
        variant: Variants = None,
        rounds: Rounds = None,
        seed: Seed = DEFAULT_SEED,
        workers: Workers = None,
        scheduler: Scheduler = None,
        force: Force = False,
    ) -> None:
        from pipeline.stages import build
        from pipeline.stages.plan import make_plan

        if workers:
            os.environ.setdefault("POLARS_MAX_THREADS", str(workers))
        folder = options.folder(out)
        workers = workers or options.cores()
        plan = make_plan(
            folder, targets or [], rules, variant or [], rounds, seed, workers, scheduler
        )
        if name == "verify" and (folder.has_tables() or package.read(folder)):
            from pipeline.stages.audit import audit

            progress.say("verify", f"passed the {audit(folder)} published tables in {folder.root}")
            if not (folder.stored() or rules or variant or rounds or force or seed != DEFAULT_SEED):
                return
        if name == "build":
            build.build(plan, force=build.STAGES if force else ())
        else:
            build.build(plan, name, force=(name,) if force else ())
        if name in ("build", "publish"):
            _print_headlines(folder, plan.variants)

    command.__doc__ = HELP[name]
    return command


def _print_headlines(folder: Folder, built: Collection[str]) -> None:
    """For each game's first variant, and for the user's own."""
    with folder.table("headlines", "csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for game in built:
        for row in (row for row in rows if row["game"] == game):
            if row["variant_order"] == "1" or row["built_in"] == "false":
                print(f"{games.load(game).title} ({row['variant']}): {row['headline']}")


def status(
    targets: Targets = None,
    out: Out = None,
    rules: RulesFile = None,
    variant: Variants = None,
    rounds: Rounds = None,
    seed: Seed = DEFAULT_SEED,
    style: FormatName = Format.TABLE,
) -> None:
    """Show what is fresh, stale or damaged, and which other runs are kept."""
    from pipeline.stages.plan import make_plan
    from pipeline.stages.status import Line, status

    plan = make_plan(options.folder(out), targets or [], rules, variant or [], rounds, seed)
    output.show(Line._fields, [list(status(plan))], style)


def clean(targets: Targets = None, out: Out = None, variant: Variants = None) -> None:
    """Remove raw data. The published dataset stays."""
    from pipeline.stages.clean import clean
    from pipeline.stages.plan import datasets_of

    only = set(map(games.spelled, variant or []))
    removed = clean(options.folder(out), datasets_of(targets or []), only)
    progress.say("clean", f"removed {removed} folders of raw data" if removed else "nothing to do")
