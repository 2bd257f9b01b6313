-- One row per simulated count that has an exact value.
-- key: variant, comparison
with cases as (
    select
        variant,
        difference,
        outcome,
        sum(ways) / sum(sum(ways)) over (partition by variant) as probability
    from raw.in_between_outcomes
    group by variant, difference, outcome
),

tops as (
    select
        variant,
        first_card,
        sum(shoes) as shoes
    from in_between_top_cards
    group by variant, first_card
),

deck as (
    select distinct
        o.variant,
        o.first_rank || suits.suit as first_card
    from raw.in_between_outcomes as o
    cross join (values ('c'), ('d'), ('h'), ('s')) as suits (suit)
),

-- Each turn that the nights allow scores a half, plus half of any win less its chance by the count.
-- That lies between 0 and 1, with a mean of a half whatever came before, so the same bound holds.
luck as (
    select
        variant,
        sum(t.worth) / 1e6 as extra_wins,
        sum(t.nights) filter (t.percent_dealt = 0)
        * any_value((v.rules ->> 'players')::int * (v.rules ->> 'turns')::int) as turns
    from in_between_count_tallies as t
    inner join game.variants as v using (variant)
    where t.measure = 'luck'
    group by variant
)

select
    variant,
    outcome || ' on difference ' || difference as comparison,
    coalesce(s.hits, 0) as hits,
    sum(s.hits) over (partition by variant) as trials,
    52 * (v.rules ->> 'decks')::int // 3 as dependence,
    coalesce(e.probability, 0) as probability
from cases as e
full join in_between_experiment as s using (variant, difference, outcome)
inner join game.variants as v using (variant)
union all
select
    variant,
    first_card || ' on top of the shoe' as comparison,
    coalesce(tops.shoes, 0) as hits,
    sum(tops.shoes) over (partition by variant) as trials,
    1 as dependence,
    1 / 52 as probability
from deck
left join tops using (variant, first_card)
union all
select
    variant,
    'wins at the table, beside their chance by the count' as comparison,
    (turns + extra_wins) / 2 as hits,
    turns as trials,
    -- The chances are rounded to millionths, which more than 1e12 turns could tell apart.
    ceil(turns / 1e12)::bigint as dependence,
    1 / 2 as probability
from luck
