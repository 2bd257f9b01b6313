-- The chances of all that a seat can have seen add up to one.
select
    variant,
    players,
    strategy,
    seat,
    sum(probability) as chance
from screw_your_neighbor_policies
group by variant, players, strategy, seat
having not near(chance, 1)
