-- The three- and four-card hands are all there, and each is on one line of the chart.
with cases as (
    select
        variant,
        'undecided' as first_bet,
        ways,
        3 as hand_size
    from let_it_ride_three_cards
    union all
    select
        variant,
        unnest(if(first_bet = 'either', ['pulled', 'riding'], [first_bet])) as first_bet,
        ways,
        4 as hand_size
    from let_it_ride_four_cards
)

select
    variant,
    first_bet,
    sum(ways) as hands
from cases
group by variant, first_bet, hand_size
having hands != choose(52, hand_size)
