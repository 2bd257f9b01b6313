"""`hand`."""

import inspect
from typing import Annotated

import typer

from pipeline import games
from pipeline.cli import output
from pipeline.cli.options import Format, FormatName, GameName, OneVariant, Rounds, RulesFile
from pipeline.errors import BadInputError


def hand(
    name: GameName,
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help='Such as "As 10d 4c".')],
    seen: Annotated[
        list[str] | None,
        typer.Option("--seen", metavar="CARDS", help="Other cards known to be out of the deck."),
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many are playing.")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Your seat: 1 is on the dealer's left.")
    ] = None,
    after: Annotated[
        str | None,
        typer.Option(metavar="ACTION", help="What the previous player did: keep, swap or block."),
    ] = None,
    rules: RulesFile = None,
    variant: OneVariant = None,
    rounds: Rounds = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**63 - 1, help="For a simulated answer.")
    ] = None,
    style: FormatName = Format.TABLE,
) -> None:
    """Give the odds and the best play for these cards. Needs no build."""
    from pipeline.games import variants
    from pipeline.games.dataset import imported

    game = games.load(name)
    chosen = variants.chosen(game.name, variant, rules)
    answer = imported(game.path(game.hand))
    offered = {
        "seen": " ".join(seen) if seen else None,
        "players": players,
        "seat": seat,
        "after": after,
        "rounds": rounds,
        "seed": seed,
    }
    given = {option: value for option, value in offered.items() if value is not None}
    for option in given.keys() - inspect.signature(answer).parameters.keys():
        raise BadInputError(f"--{option} does not apply to {game.title}.")
    row = answer(chosen.rules, " ".join(cards), **given)
    output.show_records([{"variant": chosen.name} | row], style)
