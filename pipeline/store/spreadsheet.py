"""Keeping text from being run as a formula when a spreadsheet opens a CSV file."""

import re

FORMULA = r"^[=+\-@\t\r]"


def as_text(cell: str) -> str:
    return f"'{cell}" if re.match(FORMULA, cell) else cell
