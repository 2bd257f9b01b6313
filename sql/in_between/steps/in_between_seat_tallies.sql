-- One row per shard, strategy and seat, where seat 0 is every seat: sums over nights, from which
-- intervals follow. Players at one table share a pot, so a night is one observation.
-- key: variant, shard, strategy, seat
with nights as (
    select
        variant,
        seed,
        shard,
        strategy,
        seat,
        1 as players,
        profit,
        ruined::int as ruins
    from raw.in_between_nights
    union all
    select
        variant,
        seed,
        shard,
        strategy,
        0 as seat,
        count(*) as players,
        sum(profit)::bigint as profit,
        count(*) filter (ruined) as ruins
    from raw.in_between_nights
    group by variant, seed, shard, night, strategy
)

select
    variant,
    seed,
    shard,
    strategy,
    seat,
    count(*) as nights,
    sum(players) as players,
    sum(players * players) as players_squared,
    sum(profit) as profit,
    sum(profit * profit) as profit_squared,
    sum(profit * players) as profit_by_players,
    sum(ruins) as ruins
from nights
group by variant, seed, shard, strategy, seat
