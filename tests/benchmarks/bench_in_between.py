from tests.benchmarks.timing import beside_writing


def measure():
    yield beside_writing("in_between_deals", 20_000_000)
