-- Every strategy plays every deal, none beats best play, and its mistakes add up to its cost.
select
    variant,
    strategy,
    s.strategy_cost,
    coalesce(sum(m.strategy_cost), 0) as mistakes
from let_it_ride_strategies as s
left join let_it_ride_mistakes_by_row as m using (variant, strategy)
group by variant, strategy, s.strategy_cost, s.total
having s.total != 120 * choose(52, 5) or s.strategy_cost < 0 or not near(s.strategy_cost, mistakes)
