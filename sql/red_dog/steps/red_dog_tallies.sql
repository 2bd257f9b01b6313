-- One row per shard, start and result: how many rounds went that way.
-- key: variant, shard, start, result
select
    variant,
    seed,
    shard,
    start,
    result,
    count(*) as hits
from raw.red_dog_rounds
group by variant, seed, shard, start, result
