-- One row per shard, pairing, seat and dealt deadwood: sums over hands, from that seat's side.
-- key: variant, shard, strategy, opponent_strategy, seat, deadwood
with seated as (
    select
        variant,
        seed,
        shard,
        unnest([1, 2]) as seat,
        unnest([first_strategy, dealer_strategy]) as strategy,
        unnest([dealer_strategy, first_strategy]) as opponent_strategy,
        unnest([first_deadwood, dealer_deadwood]) as deadwood,
        unnest([first_points, -first_points])::integer as won,
        unnest([
            first_outcome in ('gin', 'knock', 'undercut'), starts_with(first_outcome, 'lost')
        ]) as wins
    from raw.gin_played_hands
)

select
    variant,
    seed,
    shard,
    strategy,
    opponent_strategy,
    seat,
    deadwood,
    count(*) as deals,
    count(*) filter (wins) as wins,
    sum(won) as points,
    sum(won * won) as points_squared
from seated
group by variant, seed, shard, strategy, opponent_strategy, seat, deadwood
