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
