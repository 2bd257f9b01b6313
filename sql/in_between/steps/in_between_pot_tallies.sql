-- One row per shard, number of players who bet the pot, and largest pot, rounded down to its first
-- digit: how many nights.
-- key: variant, shard, pot_bettors, largest_pot
with nights as (
    select
        variant,
        seed,
        shard,
        count(*) filter (strategy = 'pot') as pot_bettors,
        max(largest_pot) as chips,
        (10 ** (length(chips::varchar) - 1))::bigint as step
    from raw.in_between_nights
    group by variant, seed, shard, night
)

select
    variant,
    seed,
    shard,
    pot_bettors,
    chips // step * step as largest_pot,
    count(*) as nights
from nights
group by all
