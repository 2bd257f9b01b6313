-- A hand has exactly one loser, or at a larger table with shared ties between one and four.
select
    variant,
    s.players,
    s.strategy,
    sum(s.p_lose) as losers
from screw_your_neighbor_by_seat as s
inner join screw_your_neighbor_heads_up as h using (variant)
group by variant, s.players, s.strategy, h.p_tie
having
    count(*) != s.players
    or if(s.players = 2 or h.p_tie = 0, not near(losers, 1), losers <= 1 or losers >= 4)
