"""Builds and publishes a dataset of card-game probabilities."""
