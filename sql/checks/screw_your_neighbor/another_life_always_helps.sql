-- A heads-up player's chance of the match rises with their lives and falls with the other's.
select
    variant,
    fewer.dealer_lives,
    fewer.opponent_lives
from screw_your_neighbor_match_scores as fewer
inner join screw_your_neighbor_match_scores as more using (variant)
where
    more.dealer_lives - more.opponent_lives > fewer.dealer_lives - fewer.opponent_lives
    and more.dealer_lives >= fewer.dealer_lives
    and more.opponent_lives <= fewer.opponent_lives
    and more.p_dealer_wins_match <= fewer.p_dealer_wins_match
