-- At each size, the hands with no deadwood are as many as those with no card left over.
select
    variant,
    hand_size,
    ways
from gin_deadwood
where deadwood = 0
except
select
    variant,
    hand_size,
    ways
from gin_unmelded
where unmelded_cards = 0
