-- One row per simulated share that has an exact value.
-- key: variant, comparison
select
    variant,
    'hands lost by seat ' || seat || ' under ' || strategy as comparison,
    estimate * rounds as hits,
    rounds as trials,
    1 as dependence,
    p_lose as probability
from screw_your_neighbor_experiment
union all
select
    variant,
    'heads-up matches won by seat ' || seat as comparison,
    hits,
    rounds as trials,
    1 as dependence,
    probability
from screw_your_neighbor_match_seats
where players = 2
union all
select
    variant,
    'matches won by one of ' || players || ' equals' as comparison,
    hits,
    rounds as trials,
    1 as dependence,
    fair_share as probability
from screw_your_neighbor_match_strategies
where strategy = field_strategy
