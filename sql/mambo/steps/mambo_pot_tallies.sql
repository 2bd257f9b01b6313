-- One row per shard, table size, winning hands and way in which the pot's 24 parts were divided.
-- key: variant, shard, players, winning_type, winning_low_type, scooped, quartered, paid_in_full
select
    variant,
    seed,
    shard,
    players,
    winning_type,
    winning_low_type,
    greatest(share_1, share_2, share_3, share_4, share_5, share_6, share_7, share_8) = 24
        as scooped,
    coalesce(6 in (share_1, share_2, share_3, share_4, share_5, share_6, share_7, share_8), false)
        as quartered,
    share_1 + share_2 + coalesce(share_3, 0) + coalesce(share_4, 0) + coalesce(share_5, 0)
    + coalesce(share_6, 0) + coalesce(share_7, 0) + coalesce(share_8, 0) = 24 as paid_in_full,
    count(*) as showdowns
from raw.mambo_showdowns
group by all
