-- One row per difference and outcome: its share of the simulated rounds with that difference,
-- beside the exact chance. Intervals are taken over shoes.
-- key: variant, difference, outcome
-- example: select difference, probability, estimate_low, estimate_high from in_between_experiment
-- where variant = 'standard' and outcome = 'post'
with simulated as (
    select
        variant,
        seed,
        difference,
        outcome,
        sum(rounds) as rounds,
        sum(hits) as hits,
        ratio_margin(
            sum(shoes), sum(hits), sum(rounds),
            sum(hits_squared), sum(hits_by_rounds), sum(rounds_squared)
        ) as margin
    from in_between_deal_tallies
    group by variant, seed, difference, outcome
)

select
    s.variant,
    s.difference,
    s.outcome,
    case s.outcome when 'win' then e.p_win when 'post' then e.p_post else e.p_lose end
        as probability,
    s.hits / s.rounds as estimate,
    greatest(estimate - s.margin, 0) as estimate_low,
    least(estimate + s.margin, 1) as estimate_high,
    s.hits,
    s.rounds,
    s.seed
from simulated as s
inner join in_between_by_spread as e using (variant, difference)
