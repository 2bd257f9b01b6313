"""`price`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline import games
from pipeline.cli import output
from pipeline.cli.options import Format, FormatName, GameName, OneVariant, RulesFile
from pipeline.errors import BadInputError, way_out


def price(
    name: GameName,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Pay tables.")],
    bet: Annotated[
        str | None, typer.Option(metavar="NAME", help="A side bet. Default: the main bet.")
    ] = None,
    decks: Annotated[int | None, typer.Option(metavar="N", help="Red Dog's shoe.")] = None,
    bet_size: Annotated[
        float | None, typer.Option(metavar="AMOUNT", help="Each of Let It Ride's three bets.")
    ] = None,
    max_payout: Annotated[
        float | None,
        typer.Option(metavar="AMOUNT", help="The most that a hand wins. Needs --bet-size."),
    ] = None,
    rules: RulesFile = None,
    variant: OneVariant = None,
    style: FormatName = Format.TABLE,
) -> None:
    """Solve best play for each pay table, and give its exact edge. Needs no build."""
    from pipeline.cards.pay_tables.reading import read_file
    from pipeline.games import variants

    game = games.load(name)
    if not game.pricing:
        priced = [each for each in games.NAMES if games.load(each).pricing]
        raise BadInputError(f"{game.title} has no pay table. Choose from: {', '.join(priced)}.")
    pricing = game.pricing.get(games.spelled(bet or next(iter(game.pricing))))
    if pricing is None:
        raise BadInputError(f'"{bet}" is not a {game.title} bet. {way_out(str(bet), game.pricing)}')
    offered = {"decks": decks, "bet_size": bet_size, "max_payout": max_payout}
    given = {key: value for key, value in offered.items() if value is not None}
    if given and pricing is not next(iter(game.pricing.values())):
        raise BadInputError(
            f"--{next(iter(given)).replace('_', '-')} does not apply to a side bet."
        )
    base = variants.amended(variants.chosen(game.name, variant, rules).rules, given)
    tables = [(file, *table) for file in files for table in read_file(file, pricing.bet).items()]

    from pipeline.stages.price import price

    rows = price(game, pricing, [variants.amended(base, {pricing.rule: t}) for *_, t in tables])
    output.show_records(
        [
            {"file": str(file)} | row | {"variant": title}
            for (file, title, _), row in zip(tables, rows, strict=True)
        ],
        style,
    )
