"""Helpers that the test cells of several notebooks share."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from hypothesis import HealthCheck, settings

BUDGETS = 1, 2, 3, 12, 16  # the values of n_jobs that the checks try, whatever the machine has


def quick(examples: int = 20) -> settings:
    """Hypothesis settings for a seeded property test that leaves no files."""
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


@contextmanager
def raises(kind: type[BaseException], match: str = "") -> Iterator[list[BaseException]]:
    """Require the block to raise `kind`, with a message that matches; the list then holds the error."""
    caught: list[BaseException] = []
    try:
        yield caught
    except kind as error:
        assert re.search(match, str(error), re.DOTALL), f"{match!r} is not in {str(error)!r}"
        caught.append(error)
    else:
        raise AssertionError(f"{kind.__name__} was not raised")


@contextmanager
def warns(match: str) -> Iterator[None]:
    """Require the block to give exactly one warning that matches."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    messages = [str(warning.message) for warning in caught]
    assert sum(bool(re.search(match, message)) for message in messages) == 1, messages
