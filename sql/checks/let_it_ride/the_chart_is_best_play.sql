-- The chart rides a hand exactly when riding it loses nothing.
with hands as (
    select
        variant,
        ranks,
        suited,
        chart_row,
        ev_ride
    from let_it_ride_three_cards
    union all
    select
        variant,
        ranks,
        suited,
        chart_row,
        ev_ride
    from let_it_ride_four_cards
)

select
    variant,
    h.ranks,
    h.suited,
    chart_row
from hands as h
left join let_it_ride_chart as c using (variant, chart_row)
where c.decision is distinct from if(h.ev_ride >= 0, 'ride', 'pull')
