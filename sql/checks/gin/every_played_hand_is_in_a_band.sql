-- The bands of dealt deadwood hold every played hand.
with banded as (
    select
        variant,
        strategy,
        opponent_strategy,
        seat,
        sum(rounds) as rounds
    from gin_by_dealt_deadwood
    group by variant, strategy, opponent_strategy, seat
)

select
    variant,
    strategy,
    opponent_strategy,
    seat,
    rounds
from gin_by_seat
except
select
    variant,
    strategy,
    opponent_strategy,
    seat,
    rounds
from banded
