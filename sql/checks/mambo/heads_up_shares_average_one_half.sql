-- Heads-up, every deal is counted, and the starting hands' shares average exactly one half.
select
    variant,
    sum(holdings * quarter_pots) as quarters_won,
    sum(holdings * total) as deals
from mambo_heads_up
group by variant
having
    quarters_won != 2 * deals
    or sum(holdings) != choose(52, 3)
    or bool_or(total != 49 * choose(48, 3))
