-- One row per pairing of strategies and length of hand, when both knock as soon as they may: the
-- share of hands that last that long. It describes these players, not perfect play.
-- key: variant, first_strategy, dealer_strategy, hand_turns
-- example: select hand_turns, estimate from gin_hand_lengths
-- where variant = 'standard' and first_strategy = 'strong' and dealer_strategy = 'strong'
with summed as (
    select
        variant,
        seed,
        first_strategy,
        dealer_strategy,
        hand_turns,
        sum(deals) as hits,
        sum(sum(deals)) over (partition by variant, first_strategy, dealer_strategy) as rounds
    from gin_length_tallies
    group by variant, seed, first_strategy, dealer_strategy, hand_turns
)

select
    variant,
    first_strategy,
    dealer_strategy,
    hand_turns,
    hits / rounds as estimate,
    wilson(hits, rounds, -1) as estimate_low,
    wilson(hits, rounds, 1) as estimate_high,
    hits,
    rounds,
    seed
from summed
