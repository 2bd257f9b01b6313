"""The files in `sql/`: what each view is, and what it reads."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from pathlib import Path

from pipeline.errors import RunError

SQL = Path(str(files("pipeline.sql")))


@dataclass(frozen=True)
class View:
    """A view or a check. Its opening comment says what a row is."""

    path: Path
    sql: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def label(self) -> str:
        return f"sql/{self.path.relative_to(SQL).as_posix()}"

    @property
    def published(self) -> bool:
        return self.path.parent.name != "steps"

    @property
    def spans_games(self) -> bool:
        return self.path.parent.name == "dataset"

    @cached_property
    def header(self) -> dict[str, str]:
        """The `description`, then any `key` and `example`."""
        comment = re.match(r"(?:--.*\n)*", self.sql)
        text = re.sub(r"(?m)^-- ?", "", comment[0] if comment else "")
        pieces = ["description", *re.split(r"(?m)^(key|example):", text)]
        return {
            name: " ".join(value.split())
            for name, value in zip(pieces[::2], pieces[1::2], strict=True)
        }

    @property
    def key(self) -> list[str]:
        if not (self.header["description"] and self.header.get("key")):
            raise RunError(f"{self.label}: open with a comment on what a row is, then `-- key: …`.")
        return self.header["key"].replace(",", " ").split()

    @cached_property
    def words(self) -> frozenset[str]:
        """Every name in the query, so also the views and `raw.` datasets that it reads."""
        code = re.sub(r"--.*|'[^']*'", " ", self.sql).lower()
        return frozenset(re.findall(r"(?:\b(?:raw|game)\.)?\w+", code)) - {self.name}


def _read(*folders: Path) -> list[View]:
    paths = (path for folder in folders for path in sorted(folder.glob("*.sql")))
    return [View(path, path.read_text("utf-8").rstrip("; \n")) for path in paths]


@cache
def of_game(game: str) -> list[View]:
    """A game's steps and tables, each after those that it reads."""
    views = {view.name: view for view in _read(SQL / game / "steps", SQL / game)}
    graph = {name: sorted(view.words & views.keys()) for name, view in views.items()}
    try:
        return [views[name] for name in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise RunError(f"These views read each other: {', '.join(error.args[1])}.") from error


@cache
def spanning() -> list[View]:
    """Tables with a part from each game. They read its `<game>_<name>` as `game.<name>`."""
    return _read(SQL / "dataset")


@cache
def checks(game: str) -> list[View]:
    return _read(SQL / "checks", SQL / "checks" / game)


def behind(game: str, names: Iterable[str]) -> list[View]:
    """These views and all that they read, in an order in which they can be created."""
    wanted = set(names)
    for view in reversed(of_game(game)):
        if view.name in wanted:
            wanted |= view.words
    return [view for view in of_game(game) if view.name in wanted]


@cache
def macros() -> str:
    return (SQL / "macros.sql").read_text("utf-8")


@cache
def glossary(game: str) -> dict[str, dict[str, str]]:
    """The `meaning` and `unit` of each column name: the shared ones and the game's own."""
    columns: dict[str, dict[str, str]] = {}
    for path in (SQL / game / "columns.toml", SQL / "columns.toml"):
        if path.is_file():
            columns |= tomllib.loads(path.read_text("utf-8"))
    return columns
