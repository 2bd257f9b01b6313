-- One row per shard, final hand and number of bets left.
-- key: variant, shard, hand_type, bets_left
select
    variant,
    seed,
    shard,
    hand_type,
    bets_left,
    count(*) as hits
from raw.let_it_ride_rounds
group by variant, seed, shard, hand_type, bets_left
