"""What a game tells the stages about itself."""

from dataclasses import dataclass, field

from pipeline.cards.pay_tables.table import Bet
from pipeline.games.dataset import Enumeration, Simulation
from pipeline.games.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Pricing:
    """`price` puts each table in place of `rule`, and evaluates `view` over the facts it reads."""

    bet: Bet
    rule: str
    view: str
    row: str  # The SQL condition that picks one row for each variant.


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    title: str
    rules: type[Rules]
    datasets: tuple[Enumeration | Simulation, ...]
    # `hand(rules, cards, ...)` returns one row. Its keyword parameters are the options it takes.
    hand: str
    pricing: dict[str, Pricing] = field(
        default_factory=dict
    )  # By `--bet`; the first is the default.

    def path(self, function: str) -> str:
        return f"pipeline.games.{self.name}.{function}"
