-- One row per shard, difference and outcome: sums over batches of whole shoes, from which intervals
-- follow. Batches are as independent as shoes are, and quicker to group by.
-- key: variant, shard, difference, outcome
with batches as (
    select
        variant,
        seed,
        shard,
        difference,
        count(*) as dealt,
        count(*) filter (outcome = 'win') as win,
        count(*) filter (outcome = 'post') as post,
        dealt - win - post as lose
    from raw.in_between_deals
    group by variant, seed, shard, shoe % 256, difference
)

select
    variant,
    seed,
    shard,
    difference,
    unnest(['win', 'post', 'lose']) as outcome,
    count(*) as batches,
    sum(dealt) as rounds,
    sum(dealt * dealt) as rounds_squared,
    unnest([sum(win), sum(post), sum(lose)]) as hits,
    unnest([sum(win * win), sum(post * post), sum(lose * lose)]) as hits_squared,
    unnest([sum(win * dealt), sum(post * dealt), sum(lose * dealt)]) as hits_by_rounds
from batches
group by variant, seed, shard, difference
