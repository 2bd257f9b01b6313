-- Each simulated match among equals has one winning seat and one length.
with counted as (
    select
        variant,
        players,
        'seats' as counted_by,
        hits,
        rounds
    from screw_your_neighbor_match_seats
    union all
    select
        variant,
        players,
        'lengths' as counted_by,
        hits,
        rounds
    from screw_your_neighbor_match_lengths
)

select
    variant,
    players,
    c.counted_by
from counted as c
inner join screw_your_neighbor_match_strategies as s using (variant, players)
where s.strategy = s.field_strategy
group by variant, players, c.counted_by, s.rounds
having sum(c.hits) != s.rounds
