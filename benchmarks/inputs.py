"""Inputs that the engine was not tuned to: short lists written for this, and words drawn by frequency."""

import csv
import itertools
import random
import tomllib
from functools import cache
from pathlib import Path

from wordfreq import get_frequency_dict

WRITTEN = tomllib.loads(Path(__file__).with_name("inputs.toml").read_text(encoding="utf-8"))


@cache
def _vocabulary(lang):
    frequent = list(get_frequency_dict(lang).items())[:20_000]
    return tuple(zip(*((word, share) for word, share in frequent if word.isalpha()), strict=True))


def _judged_topics(lang):
    with (Path(__file__).with_name("judged") / f"topics-{lang}.tsv").open(encoding="utf-8") as table:
        return [row["topic"] for row in csv.DictReader(table, delimiter="\t")]


class Inputs:
    def __init__(self, lang):
        self.lang = lang
        self._chance = random.Random(0)
        topics = WRITTEN[lang]["topics"] + _judged_topics(lang)
        self._topics = itertools.cycle(self._chance.sample(topics, len(topics)))

    def topic(self):
        """None comes again until all have been asked."""
        return next(self._topics)

    def line(self):
        return self._chance.choice(WRITTEN[self.lang]["lines"])

    def long_line(self):
        """Near the limit of 200 characters."""
        return ", ".join(self._chance.sample(WRITTEN[self.lang]["lines"], 8))[:200].rpartition(",")[0]

    def lines(self, count=2):
        """Any two of the written lines make a pair, so that pairs seldom repeat."""
        return self._chance.sample(WRITTEN[self.lang]["lines"], count)

    def word(self):
        return self._chance.choice(_vocabulary(self.lang)[0][200:5000])

    def poem(self, lines, words=7):
        drawn = self._chance.choices(*_vocabulary(self.lang), k=lines * words)
        return [" ".join(drawn[start : start + words]) for start in range(0, len(drawn), words)]
