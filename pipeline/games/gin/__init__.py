from pipeline.games.dataset import Enumeration, Simulation
from pipeline.games.game import Game
from pipeline.games.gin.rules import Gin

PLAY = ("knock_limit", "gin_bonus", "undercut_bonus")

GAME = Game(
    name="gin",
    title="Gin Rummy",
    rules=Gin,
    hand="hand:hand",
    datasets=(
        Enumeration(
            name="gin_layouts",
            row="One row per way to lay ten cards in melds of three to five, the ace high or low.",
            make="gin_hands:every_layout",
            per_variant=False,
        ),
        Enumeration(
            name="gin_deadwood_counts",
            row="One row per hand size and least deadwood, weighted by its hands.",
            make="counts:by_deadwood",
            ignores=PLAY,
        ),
        Enumeration(
            name="gin_unmelded_counts",
            row="One row per hand size and fewest cards left out of melds, weighted by its hands.",
            make="counts:by_unmelded_cards",
            ignores=("ace_value", *PLAY),
        ),
        Enumeration(
            name="gin_solved_hands",
            row="One row per hand that is hard to meld, with its least deadwood and best melds.",
            make="hard_hands:hard_hands",
            ignores=PLAY,
        ),
        Simulation(
            name="gin_played_hands",
            row="One row per deal and pairing of strategies: a hand played to the first knock.",
            make="simulations:played_hands",
            unit="deals",
            rounds=100_000,
            other_rounds=20_000,
            shard_rounds=10_000,
            bytes_per_round=52,
        ),
        Simulation(
            name="gin_knock_trials",
            row="One row per deal, pairing of strategies and pair of knock thresholds: "
            "the hand played from each seat.",
            make="simulations:knock_trials",
            unit="deals",
            rounds=20_000,
            other_rounds=4_000,
            shard_rounds=2_000,
            bytes_per_round=220,
        ),
    ),
)
