"""The five stages and the shard runner. They name no particular game."""
