-- One row per strategy and seat, where seat 0 is every seat: profit and ruin, with intervals.
-- key: variant, strategy, seat
with summed as (
    select
        variant,
        seed,
        strategy,
        seat,
        sum(nights) as rounds,
        sum(players) as player_nights,
        sum(profit) / sum(players) as night_profit,
        sum(ruins) / sum(players) as ruin_rate,
        nullif(ratio_margin(
            sum(nights), sum(profit), sum(players),
            sum(profit_squared), sum(profit_by_players), sum(players_squared)
        ), 0) as margin,
        -- Ruin can be too rare to show its variance. Kish's effective size assumes the worst: that
        -- the players of one night are ruined together.
        sum(players) ** 2 / sum(players_squared) as trials
    from in_between_seat_tallies
    group by variant, seed, strategy, seat
)

select
    variant,
    strategy,
    seat,
    night_profit,
    night_profit - margin as night_profit_low,
    night_profit + margin as night_profit_high,
    ruin_rate,
    round(wilson(ruin_rate * trials, trials, -1), 14) as ruin_rate_low,
    wilson(ruin_rate * trials, trials, 1) as ruin_rate_high,
    player_nights,
    rounds,
    seed
from summed
