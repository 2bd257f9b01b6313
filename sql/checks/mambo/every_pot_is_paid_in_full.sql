-- In every simulated showdown, the seats' shares add up to the whole pot.
select
    variant,
    players,
    rounds - hits as pots
from mambo_pots
where pot_event = 'the pot is paid in full' and hits != rounds
