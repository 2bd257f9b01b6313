from typing import Literal

from pipeline.cards.deck import ACE
from pipeline.games.rules import Rules, between


class InBetween(Rules):
    faces: Literal["ranked", "ten"]
    post: int = between(1, 10)

    def value(self, rank: int) -> int:
        if rank == ACE:
            return 1
        return rank + 2 if self.faces == "ranked" else min(rank + 2, 10)
