"""From a file, or a table in a rules file, to pay tables. What is unclear is refused."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from pipeline.cards.pay_tables.layout import Cell, Grid, find_grid
from pipeline.cards.pay_tables.pays import is_pay, read_pay
from pipeline.cards.pay_tables.table import LOSS, Bet, PayTable, plain
from pipeline.errors import BadInputError
from pipeline.store.files import read_text

MOST_LINES = 2_000
MOST_TABLES = 5_000
LARGEST_DENOMINATOR = 10_000

_THE_REST = re.compile(
    "nothing|none|loss|lose|loser|losinghand|nonpayinghand|outside|otherwise"
    "|(all|any|anything|everything)?(other|else)(hand)?"
)
_SUMMARY = re.compile("totals?|sum|houseedge|elementrisk|return")
_STATISTIC = re.compile(
    r"(?i)\b(combinations?|combos|probability|chance|frequency|ways|count|returns?|contribution"
    r"|notes?|comments?|examples?|description|rank|order|id)\b"
)
_FOR_ONE = re.compile(r"(?i)\bfor[ -](1|one)\b|^prizes?\b")
_CAP = re.compile(r"(?i)\b(max|maximum|aggregate|cap|capped)\b(?! (bet|wager|stake|coins?)).*\d")


class Line(NamedTuple):
    place: str  # Such as "line 7".
    hand: str
    pay: str


def read_file(path: Path, bet: Bet) -> dict[str, PayTable]:
    """The file's tables by name: its own for one table, the columns' headings for several."""
    text = read_text(path)
    if len(text.strip().splitlines()) > MOST_LINES:
        raise BadInputError(f"{path}: the file is over the limit of {MOST_LINES:,} lines.")
    rows, hands = find_grid(text, bet)
    if not rows:
        raise BadInputError(
            f"{path}: found no {bet.title} hands with pays. Write one a line, as in "
            f'"{bet.hands[0]}, 50 to 1".'
        )
    titles, body = _titles_and_body(path, rows, hands, bet)
    heading = _heading(titles, hands)
    columns = _pay_columns(path, heading, body, hands)
    notes = [row for row in rows if row not in body and (not titles or row is not heading)]
    said_for_one = any(_FOR_ONE.search(cell.text) for row in notes for cell in row)
    tables: dict[str, PayTable] = {}
    for number, column in enumerate(columns, 1):
        title = heading[column].text if heading else ""
        name = path.stem if len(columns) == 1 else title or str(number)
        where = str(path) if len(columns) == 1 else f"{path}, table {name}"
        if name in tables:
            raise BadInputError(f'{path}: two columns are headed "{name}". Rename one.')
        lines = (Line(f"line {row[hands].line}", row[hands].text, row[column].text) for row in body)
        tables[name] = _table(where, lines, bet, said_for_one or bool(_FOR_ONE.search(title)))
    return tables


def read_inline(pays: Mapping[str, object], bet: Bet) -> PayTable:
    # TOML has read its numbers already, so 1.125 is not in doubt as it would be in a file.
    cells = {
        hand: f"{pay:.10f}" if isinstance(pay, float) else str(pay) for hand, pay in pays.items()
    }
    return _table("the table", (Line(f'at "{h}"', h, pay) for h, pay in cells.items()), bet, False)


def _titles_and_body(path: Path, rows: Grid, hands: int, bet: Bet) -> tuple[Grid, Grid]:
    """Titles come before the first hand. Later rows that are only words are footnotes."""
    titles: Grid = []
    body: Grid = []
    for row in rows:
        name = row[hands].text
        others = [cell.text for cell in row if cell is not row[hands] and cell.text]
        whole = " ".join(cell.text for cell in row if cell.text)
        if bet.meant_by(name):
            body.append(row)
        elif _CAP.search(whole):
            raise BadInputError(
                f'{path}, line {row[0].line}: "{whole}" looks like a cap on the payout, which is '
                "a rule of its own. Take the line out, and give the cap as an option or a rule."
            )
        elif body and (_SUMMARY.fullmatch(plain(name)) or _texts(row) in map(_texts, titles)):
            continue
        elif body:
            body += [row] if any(map(is_pay, others)) or bet.nearest(name, 0.8) else []
        elif any(map(_is_odds, others)) or (any(map(is_pay, others)) and bet.nearest(name, 0.8)):
            body.append(row)
        else:
            titles.append(row)
    return titles, body


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row]


def _is_odds(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)[\d,. ]+(-?to-?|-?for-?|:) ?\d", text))


def _heading(titles: Grid, hands: int) -> list[Cell] | None:
    headed = (row for row in reversed(titles) if any(c.text for c in row if c is not row[hands]))
    return next(headed, None)


def _pay_columns(path: Path, heading: list[Cell] | None, body: Grid, hands: int) -> list[int]:
    """To the right of the hands if any are there, since a column on their left may number them."""
    paying = [
        column
        for column in range(len(body[0]))
        if column != hands and any(is_pay(row[column].text) for row in body)
    ]
    titles = {column: heading[column].text if heading else "" for column in paying}
    columns = [
        column
        for column, title in titles.items()
        if not _STATISTIC.search(title) or _FOR_ONE.search(title)
    ]
    if not columns:
        raise BadInputError(
            f'{path}: a column headed "{titles[paying[0]]}" may not hold pays. '
            'Head it "Pays to 1" or "Pays for 1".'
        )
    if len(columns) > MOST_TABLES:
        raise BadInputError(f"{path}: the file is over the limit of {MOST_TABLES:,} tables.")
    return [column for column in columns if column > hands] or columns


def _table(where: str, lines: Iterable[Line], bet: Bet, for_one: bool) -> PayTable:
    pays: dict[str, Fraction] = {}
    listed: dict[str, Line] = {}
    for line in lines:
        try:
            hands = _hands(line, bet)
            for hand in (hand for hand in hands if hand in listed):
                raise ValueError(f"{hand} is listed twice, here and {_on(listed[hand].place)}")
            if hands and not line.pay:
                raise ValueError(f'{line.hand} has no pay. Write one, or "Loss"')
            pays |= dict.fromkeys(hands, _pay(line, for_one) if hands else LOSS)
            listed |= dict.fromkeys(hands, line)
        except ValueError as error:
            ending = "" if str(error).endswith("?") else "."
            raise BadInputError(f"{where}, {line.place}: {error}{ending}") from error
    pays = bet.implied(pays) | pays
    for hand in (hand for hand in bet.hands if hand not in pays):
        raise BadInputError(f'{where}: {hand} is left out. Add its pay, or "Loss".')
    table = bet.table(pays)
    if table.denominator > LARGEST_DENOMINATOR:
        raise BadInputError(
            f"{where}: its fractional pays need a stake of {table.denominator:,} to be whole, "
            f"over the limit of {LARGEST_DENOMINATOR:,}."
        )
    return table


def _on(place: str) -> str:
    return f"on {place}" if place.startswith("line") else place


def _pay(line: Line, for_one: bool) -> Fraction:
    try:
        return read_pay(line.pay, for_one)
    except ValueError as error:
        raise ValueError(f'"{line.pay}" for {line.hand} {error}') from error


def _hands(line: Line, bet: Bet) -> tuple[str, ...]:
    """Empty for a line which only says that the other hands lose."""
    hands = bet.meant_by(line.hand)
    pays_nothing = re.fullmatch(r"[-–—]?|\$?0([.,]0+)?|nothing|none", line.pay.lower())
    if hands and not (pays_nothing and hands == ("High card",)):
        return hands
    the_rest = hands or _THE_REST.fullmatch(plain(line.hand))
    if the_rest and (pays_nothing or _pay(line, False) == LOSS):
        return ()
    if the_rest:
        raise ValueError(f'"{line.hand}" can only lose. Name the hands that pay {line.pay}')
    for name, instead in bet.unclear.items():
        if plain(name) == plain(line.hand):
            raise ValueError(f'"{line.hand}" does not say which hands it means. Write {instead}')
    nearest = bet.nearest(line.hand)
    guess = f'. Did you mean "{nearest}"?' if nearest else ""
    raise ValueError(f'"{line.hand}" is not a {bet.title} hand{guess}')
