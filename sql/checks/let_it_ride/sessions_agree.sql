-- A session's results add up to certainty, and those above zero to the chance of being ahead. After
-- one hand, that is the hit rate.
select
    variant,
    hands_played,
    s.p_ahead
from let_it_ride_session_results as r
inner join let_it_ride_sessions as s using (variant, hands_played)
group by variant, hands_played, s.p_ahead
having
    min(r.probability) < 0
    or not near(sum(r.probability), 1)
    or not near(coalesce(sum(r.probability) filter (r.result_least > 0), 0), s.p_ahead)
union all
select
    variant,
    s.hands_played,
    s.p_ahead
from let_it_ride_sessions as s
inner join let_it_ride_summary as e using (variant)
where
    s.hands_played = 1 and e.strategy = 'optimal' and not s.rounded_down
    and not near(s.p_ahead, e.hit_rate)
