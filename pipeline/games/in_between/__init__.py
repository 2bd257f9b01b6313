from pipeline.games.game import Enumeration, Game, Simulation
from pipeline.games.in_between.rules import InBetween

GAME = Game(
    name="in_between",
    title="In-Between",
    rules=InBetween,
    hand="hand:hand",
    datasets=(
        Enumeration(
            name="in_between_outcomes",
            row="One row per three ranks in the order dealt, with the ways to deal them.",
            make="outcomes:every_deal",
        ),
        Enumeration(
            name="in_between_calls",
            row="One row per way to call an ace, with its value as a fraction.",
            make="outcomes:ace_calls",
        ),
        Simulation(
            name="in_between_deals",
            row="One row per round of three cards, dealt through a shoe until it runs out.",
            make="deals:deal_rounds",
            needs=("in_between_outcomes",),
            unit="rounds",
            rounds=20_000_000,
            other_rounds=2_000_000,
            shard_rounds=1_000_000,
            bytes_per_round=3.2,
        ),
    ),
)
