-- More hands never make ruin less likely, and a larger bankroll never makes it more likely.
select
    variant,
    hands_played,
    bankroll,
    p_ruin
from let_it_ride_ruin
qualify
    p_ruin + 1e-11 < lag(p_ruin) over (partition by variant, bankroll order by hands_played)
    or p_ruin - 1e-11 > lag(p_ruin) over (partition by variant, hands_played order by bankroll)
