-- Every simulated showdown has one winning type of high, and one of low or else no low.
select
    variant,
    players
from mambo_winning_highs
group by variant, players
having sum(hits) != max(rounds)
union all
select
    variant,
    players
from mambo_winning_lows
group by variant, players
having sum(hits) != max(rounds)
