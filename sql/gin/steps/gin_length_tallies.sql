-- One row per shard, pairing and length of hand: how many hands lasted that long.
-- key: variant, shard, first_strategy, dealer_strategy, hand_turns
select
    variant,
    seed,
    shard,
    first_strategy,
    dealer_strategy,
    turns::bigint as hand_turns,
    count(*) as deals
from raw.gin_played_hands
group by variant, seed, shard, first_strategy, dealer_strategy, turns
