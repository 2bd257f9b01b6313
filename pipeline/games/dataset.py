"""A raw dataset, and the shards that it is made in.

Functions are named as "module:function" within the game's folder, so that a command imports
Polars and Numba only when it has work for them.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from pipeline.games.rules import Rules
from pipeline.store.manifest import Part


@dataclass(frozen=True, kw_only=True)
class Dataset:
    name: str
    row: str  # What one row is.
    make: str
    # Enumerations listed before this one, passed to `make` as keyword arguments.
    needs: tuple[str, ...] = ()
    # Rules that `make` never sees, so that changing them does not rebuild it.
    ignores: tuple[str, ...] = ()
    # If false, it is made once, `make` takes no rules, and the rows have no variant.
    per_variant: bool = True


@dataclass(frozen=True, kw_only=True)
class Enumeration(Dataset):
    """`make(rules)` returns exact facts. With several shards it also takes `shard`."""

    shards: int = 1


@dataclass(frozen=True, kw_only=True)
class Simulation(Dataset):
    """`make(rules, rounds, stream)` plays one shard.

    Every round gives the same number of rows, in order, and fewer rounds give the first rows of
    more. That lets a short run read the start of a long one.
    """

    unit: str  # What `--rounds` counts: rounds, nights, matches.
    rounds: int  # The default for the game's first variant.
    other_rounds: int  # The default for each other variant.
    shard_rounds: int
    bytes_per_round: float  # On disk, to refuse a run that cannot fit.


@dataclass(frozen=True)
class Shard:
    """One file of a dataset, with all that a worker needs to make it."""

    path: Path
    dataset: Enumeration | Simulation
    make: str
    variant: str
    rules: Rules | None
    needs: dict[str, tuple[Part, ...]]
    number: int
    seed: int
    rounds: int


def imported(path: str) -> Any:
    module, name = path.split(":")
    return getattr(import_module(module), name)
