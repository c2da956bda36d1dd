"""Failures that the bot can explain."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class SetupError(Exception):
    """Something that the operator must mend, said in one plain sentence."""


class Refusal(Exception):
    """A request that gets a text instead of its answer."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


@contextmanager
def as_setup_error(failure: str) -> Iterator[None]:
    """Turns trouble with a file or a database into a sentence that starts with `failure`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error
