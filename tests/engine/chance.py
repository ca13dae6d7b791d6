"""Checks on counts of random outcomes. Every test is seeded, and the bounds leave room for any sound stream."""

from collections import Counter

SIGMAS = 4.5


def assert_share(hits, tries, chance):
    spread = (tries * chance * (1 - chance)) ** 0.5
    assert abs(hits - tries * chance) <= SIGMAS * spread, f"{hits} of {tries}, against a chance of {chance:.4f}"


def assert_even(outcomes, possible):
    counts = Counter(outcomes)
    assert counts.keys() == set(possible)
    for count in counts.values():
        assert_share(count, counts.total(), 1 / len(counts))
