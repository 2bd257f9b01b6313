-- One row per shard and pair of players: sums over deals, each played from both seats.
-- key: variant, shard, strategy, knocks_at, opponent_strategy, opponent_knocks_at
select
    variant,
    seed,
    shard,
    strategy,
    knocks_at,
    opponent_strategy,
    opponent_knocks_at,
    count(*) as deals,
    sum(points_going_first + points_as_dealer) as points,
    sum(
        (points_going_first + points_as_dealer)::integer * (points_going_first + points_as_dealer)
    ) as points_squared,
    sum((outcome_going_first = 'gin')::integer + (outcome_as_dealer = 'gin')::integer) as gins,
    sum((outcome_going_first = 'knock')::integer + (outcome_as_dealer = 'knock')::integer)
        as knocks,
    sum((outcome_going_first = 'undercut')::integer + (outcome_as_dealer = 'undercut')::integer)
        as undercuts,
    sum((outcome_going_first = 'void')::integer + (outcome_as_dealer = 'void')::integer) as voids
from raw.gin_knock_trials
group by variant, seed, shard, strategy, knocks_at, opponent_strategy, opponent_knocks_at
