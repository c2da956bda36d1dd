"""Simulated raters, written straight into a scratch database."""

import math
import random
import sqlite3
from contextlib import closing

from bot.store.files import prepare

TRUTH = {"default": 0.3, "better": 0.9, "worse": -0.3, "paper": -0.9}


def simulate(database, seed=0, raters=60, each=40, position_bias=0.4, spam=1500, truth=TRUTH):
    """The spammer always picks the weaker engine."""
    chance, names = random.Random(seed), list(truth)
    prepare(database)
    with closing(sqlite3.connect(database)) as connection, connection:
        editions = {
            name: connection.execute(
                "INSERT INTO editions VALUES (NULL, 'rhyme', 'es', ?, '0', 'simulated')", [name]
            ).lastrowid
            for name in names
        }
        items = []
        for number in range(max(spam, raters * each // 3, each)):
            pair = ("default", chance.choice(names[1:]))
            row = [number, *map(editions.get, pair)]
            items.append(
                (
                    connection.execute(
                        "INSERT INTO items VALUES (NULL, 'es', 'better', ?, 0, 0, ?, ?, 0, 0)", row
                    ).lastrowid,
                    pair,
                )
            )
        for rater in range(raters + 1):
            for item, pair in chance.sample(items, each if rater else spam):
                swapped = chance.random() < 0.5
                first, second = pair[::-1] if swapped else pair
                lead = truth[first] - truth[second]
                first_wins = (
                    chance.random() < 1 / (1 + math.exp(-lead - position_bias)) if rater else lead < 0
                )
                row = [item, f"simulated:{rater}", item, swapped, "a" if first_wins else "b"]
                connection.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, 0, ?, 0)", row)
