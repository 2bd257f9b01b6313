-- One row per simulated count that has an exact value: each deadwood dealt to each seat.
-- key: variant, comparison
with dealt as (
    select
        variant,
        seat,
        deadwood,
        sum(deals) as hits
    from gin_seat_tallies
    -- Every pairing plays the same deals.
    where strategy = 'simple' and opponent_strategy = 'simple'
    group by variant, seat, deadwood
),

exact as (
    select
        d.variant,
        seats.range as seat,
        d.deadwood,
        d.probability
    from gin_deadwood as d
    cross join range(1, 3) as seats
    where d.hand_size = 10
)

select
    variant,
    'deadwood ' || deadwood || ' dealt to seat ' || seat as comparison,
    coalesce(dealt.hits, 0) as hits,
    sum(dealt.hits) over (partition by variant, seat) as trials,
    1 as dependence,
    coalesce(exact.probability, 0) as probability
from exact
full join dealt using (variant, seat, deadwood)
