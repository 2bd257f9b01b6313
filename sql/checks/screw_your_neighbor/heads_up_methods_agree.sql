-- The table's dynamic programme confirms the linear program's value, and finds nothing to gain.
select
    variant,
    s.seat,
    h.dealer_share,
    s.p_lose,
    s.best_response_gain
from screw_your_neighbor_heads_up as h
inner join screw_your_neighbor_by_seat as s using (variant)
where
    s.players = 2 and s.strategy = 'equilibrium'
    and not (
        near(s.p_lose, if(s.seat = 1, h.dealer_share, 1 - h.dealer_share))
        and near(s.best_response_gain, 0)
    )
