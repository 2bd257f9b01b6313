-- One row per shard and all that decides seat 1's profit, under any strategy, ante and bet.
-- key: variant, shard, players, field_percent, top_percent_1, callers, share_against_callers
select
    variant,
    seed,
    shard,
    players,
    field_percent,
    top_percent_1,
    callers,
    share_against_callers,
    count(*) as showdowns
from raw.mambo_showdowns
group by all
