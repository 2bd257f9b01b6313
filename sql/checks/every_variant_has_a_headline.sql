-- Every variant has a headline, and so has reached the tables behind it.
select variant from game.variants
except
select variant from game.headline
where headline is not null
