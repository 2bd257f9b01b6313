-- One row per shard, strategy and set of losers: how many hands ended so.
-- key: variant, shard, players, strategy, losing_seats
select
    variant,
    seed,
    shard,
    players,
    strategy,
    losing_seats,
    count(*) as rounds
from raw.screw_your_neighbor_rounds
group by variant, seed, shard, players, strategy, losing_seats
