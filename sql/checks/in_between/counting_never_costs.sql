-- Knowing the cards left never makes a turn worth less, or worth less than passing.
select
    variant,
    percent_dealt,
    counting_gain
from in_between_counting
where counting_gain < 0 or counted_ev < 0 or not near(counting_gain, counted_ev - uncounted_ev)
