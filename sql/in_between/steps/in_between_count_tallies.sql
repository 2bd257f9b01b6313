-- One row per shard, tenth of the shoe and measure: sums over nights, from which intervals follow.
-- key: variant, shard, percent_dealt, measure
with measured as (
    select
        variant,
        seed,
        shard,
        percent_dealt,
        turns,
        unnest(['plain', 'counted', 'gain', 'luck']) as measure,
        unnest([
            plain_millionths,
            counted_millionths,
            counted_millionths - plain_millionths,
            1000000 * wins - expected_win_millionths
        ]) as worth
    from raw.in_between_counts
)

select
    variant,
    seed,
    shard,
    percent_dealt,
    measure,
    count(*) as nights,
    sum(turns) as turns,
    sum(turns * turns) as turns_squared,
    sum(worth) as worth,
    sum(worth::hugeint * worth)::decimal(38, 0) as worth_squared,
    sum(worth * turns)::decimal(38, 0) as worth_by_turns
from measured
group by variant, seed, shard, percent_dealt, measure
