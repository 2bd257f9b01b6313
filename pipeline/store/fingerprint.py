"""Digests of data and of source, which decide what is up to date."""

import ast
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import xxhash

CHECKOUT = Path(__file__).parents[2]


def of_bytes(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


def of_values(*values: object) -> str:
    return of_bytes(json.dumps(values, sort_keys=True).encode())


def of_file(path: Path) -> str | None:
    return of_bytes(path.read_bytes()) if path.is_file() else None


@cache
def of_code(*modules: str) -> str:
    """Covers these modules and every module of ours that they import, however indirectly."""
    seen: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in seen:
            seen.add(module)
            waiting += _imports(module)
    return of_values({module: of_bytes(_source(module)) for module in seen if _source(module)})


@cache
def _source(module: str) -> bytes:
    stem = CHECKOUT.joinpath(*module.split("."))
    paths = (stem.with_suffix(".py"), stem / "__init__.py")
    return next((path.read_bytes() for path in paths if path.is_file()), b"")


@cache
def _imports(module: str) -> list[str]:
    names = _imported_names(ast.parse(_source(module)).body)
    return [name for name in names if name.startswith("pipeline.")]


def _imported_names(block: list[ast.stmt]) -> Iterator[str]:
    for node in block:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                ours = submodule.startswith("pipeline.") and _source(submodule)
                yield submodule if ours else str(node.module)
        # Statements only: ast.walk over every expression would slow each up-to-date build.
        for branch in ("body", "orelse", "finalbody", "handlers", "cases"):
            yield from _imported_names(getattr(node, branch, []))
