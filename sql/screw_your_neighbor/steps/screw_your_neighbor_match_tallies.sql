-- One row per shard, pairing and result. Seats and lengths are kept for matches among equals only.
-- key: variant, shard, players, strategy, field_strategy, winning_seat, match_length
select
    m.variant,
    m.seed,
    m.shard,
    m.players,
    m.strategy,
    m.field_strategy,
    if(m.strategy = m.field_strategy, m.winning_seat, null) as winning_seat,
    if(m.strategy = m.field_strategy, m.match_length, null) as match_length,
    count(*) as rounds,
    count(*) filter (m.seat = m.winning_seat) as wins
from raw.screw_your_neighbor_matches as m
group by all
