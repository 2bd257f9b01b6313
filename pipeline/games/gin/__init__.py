from pipeline.games.game import Enumeration, Game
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
    ),
)
