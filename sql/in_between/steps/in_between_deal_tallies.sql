-- One row per shard, difference and outcome: sums over batches of whole shoes, from which intervals
-- follow. Batches are as independent as shoes are, and four times quicker to group by.
-- key: variant, shard, difference, outcome
with batches as (
    select
        difference,
        count(*) as dealt,
        count(*) filter (outcome = 'win') as win,
        count(*) filter (outcome = 'post') as post,
        dealt - win - post as lose
    from raw.in_between_deals
    group by shoe % 256, difference
),

-- These are the same in every row of a shard.
run as (
    select
        variant,
        seed,
        shard
    from raw.in_between_deals
    limit 1  -- noqa: AM09
)

select
    run.variant,
    run.seed,
    run.shard,
    b.difference,
    unnest(['win', 'post', 'lose']) as outcome,
    count(*) as batches,
    sum(b.dealt) as rounds,
    sum(b.dealt * b.dealt) as rounds_squared,
    unnest([sum(b.win), sum(b.post), sum(b.lose)]) as hits,
    unnest([sum(b.win * b.win), sum(b.post * b.post), sum(b.lose * b.lose)]) as hits_squared,
    unnest([sum(b.win * b.dealt), sum(b.post * b.dealt), sum(b.lose * b.dealt)]) as hits_by_rounds
from batches as b
cross join run
group by run.variant, run.seed, run.shard, b.difference
