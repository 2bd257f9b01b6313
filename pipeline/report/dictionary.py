"""The data dictionary, from the same descriptions as `datapackage.json`."""

from pipeline import games
from pipeline.report.templates import render
from pipeline.store import package
from pipeline.store.package import Json


def text(descriptor: Json) -> str:
    sections: dict[str, list[Json]] = {}
    for table in package.tables(descriptor).values():
        title = "All games" if table["game"] == "all" else games.load(table["game"]).title
        sections.setdefault(title, []).append(table)
    return render("dictionary.md.jinja", package=descriptor, sections=sections)
