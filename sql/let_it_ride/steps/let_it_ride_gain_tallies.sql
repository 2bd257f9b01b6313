-- One row per shard and number of hands seen: sums of the gain, in millionths of a bet.
-- key: variant, shard, hands_seen
with gains as (
    select
        variant,
        seed,
        shard,
        hands_seen,
        gain,
        round(gain * 1000000)::bigint as millionths
    from raw.let_it_ride_full_tables
)

select
    variant,
    seed,
    shard,
    hands_seen,
    count(*) as deals,
    count(*) filter (gain > 0) as helped,
    sum(millionths) as gained,
    sum(millionths * millionths) as squares
from gains
group by variant, seed, shard, hands_seen
