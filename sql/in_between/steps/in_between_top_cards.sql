-- One row per shard and card: how many shoes it came first in. A bad shuffle shows here soonest.
-- key: variant, shard, first_card
select
    variant,
    shard,
    first_card,
    count(*) as shoes
from raw.in_between_deals
where round_in_shoe = 1
group by variant, shard, first_card
