"""Runs each `bench_*.py` here, or those named: python -m tests.benchmarks in_between"""

import os
import sys
from importlib import import_module
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does.
names = sys.argv[1:] or sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
print("| Job | Ours | Beside | Target | Met |\n|---|---|---|---|---|")
for name in names:
    for result in import_module(f"tests.benchmarks.bench_{name}").measure():
        met = {True: "yes", False: "**no**", None: ""}[result.met]
        print(
            f"| {result.job} | {result.ours} | {result.beside} | {result.target} | {met} |",
            flush=True,
        )
