-- One row per simulated count that has an exact value. The simulated edge is a sum over the first.
-- key: variant, comparison
with gains as (
    select
        variant,
        sum(t.deals) as deals,
        sum(t.helped) as helped,
        sum(t.gained) / 1000000 as gained,
        e.p_helped,
        e.information_gain
    from let_it_ride_gain_tallies as t
    inner join let_it_ride_exact_gain as e using (variant, hands_seen)
    group by variant, e.p_helped, e.information_gain
)

select
    variant,
    hand_type || ' with ' || bets_left || ' left' as comparison,
    hits::double as hits,
    rounds as trials,
    1 as dependence,
    probability
from let_it_ride_simulated_returns
union all
select
    variant,
    'One hand seen changes best play for the better' as comparison,
    helped as hits,
    deals as trials,
    1 as dependence,
    p_helped as probability
from gains
union all
-- A wrong ride loses at most one bet, and a bet worth pulling cannot be made worth much more than
-- one by three cards, so the gain on the two decisions is under four.
select
    variant,
    'Gain from one hand seen, over four bets' as comparison,
    gained / 4 as hits,
    deals as trials,
    1 as dependence,
    information_gain / 4 as probability
from gains
