-- A player who waits for gin is never undercut, and wins only by gin or by an undercut.
select
    variant,
    strategy,
    knocks_at,
    opponent_strategy,
    opponent_knocks_at
from gin_knock_thresholds
where
    (opponent_knocks_at = 0 and undercut_rate > 0)
    or (knocks_at = 0 and not near(hand_win_rate, gin_rate + undercut_rate))
