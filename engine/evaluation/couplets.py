"""Whether couplets keep the rules of form, and how much they repeat themselves."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Protocol, cast

from engine.api import Engine
from engine.errors import EngineError
from engine.evaluation.tables import SETUP_PROBLEMS, Figure, Table, share
from engine.pack import Pack
from engine.results import Dialect, Options, Verse
from engine.sounds import sounds, spoken_words

_FORM_SEEDS = 3
_ONE_TOPIC_SEEDS = 50
_TOPICS_REPEATED = 10
_MIXED_COUPLETS = 600


class Form(Protocol):
    """What every language's `form` module offers."""

    LENGTHS: tuple[int, ...]

    def rhythm(self, line: str) -> tuple[int, bool]: ...

    def is_facile(self, shorter: str, longer: str, pack: Pack) -> bool: ...


def fault(lines: Sequence[str], pack: Pack) -> str:
    """The first rule of form that a couplet breaks, or nothing."""
    rules = cast(Form, pack.language.part("form"))
    (length, regular), (other_length, other_regular) = map(rules.rhythm, lines)
    shorter, longer = sorted(_rhyme_words(lines), key=len)
    broken = {
        "no full rhyme": not sounds(pack.language).rhyme(lines[0], lines[1], Dialect(False, False)).is_full,
        "facile rhyme": rules.is_facile(shorter, longer, pack),
        "length": length != other_length or length not in rules.LENGTHS,
        "rhythm": not (regular and other_regular),
        "punctuation": not lines[0].lstrip("¿¡")[0].isupper() or lines[1][-1] not in ".?!…",
    }
    return next((rule for rule, is_broken in broken.items() if is_broken), "")


def form(engine: Engine, table: Table) -> Iterator[Figure]:
    found = [_compose(engine, row["topic"], table, seed) for row in table.rows for seed in range(_FORM_SEEDS)]
    faults = [(fault(verse.lines, pack), verse) for verse, pack in filter(None, found)]
    examples = {rule: " / ".join(verse.lines) for rule, verse in faults if rule}
    yield share("topics answered", map(bool, found))
    note = "; ".join(f"{rule}: {example}" for rule, example in examples.items())
    yield share("answers in correct form", (not rule for rule, _ in faults), note)


def repetition(engine: Engine, table: Table) -> Iterator[Figure]:
    topics = [row["topic"] for row in table.rows]
    spread = topics[:: max(1, len(topics) // _TOPICS_REPEATED)][:_TOPICS_REPEATED]
    runs = {topic: _verses(engine, [topic] * _ONE_TOPIC_SEEDS, table) for topic in spread}
    for name in ("couplet", "rhyme pair", "template"):
        variety = sorted((len(set(_parts(verses)[name])), topic) for topic, verses in runs.items() if verses)
        if variety:
            note = f"on {variety[0][1]}; median {variety[len(variety) // 2][0]}"
            yield Figure(
                f"fewest different {name}s in {_ONE_TOPIC_SEEDS} seeds", variety[0][0], len(variety), note
            )
    verses = _verses(engine, islice(cycle(topics), _MIXED_COUPLETS), table)
    for name in ("line", "rhyme pair", "template") if verses else ():
        [(commonest, count)] = Counter(_parts(verses)[name]).most_common(1)
        yield Figure(f"commonest {name}", count / len(verses), len(verses), str(commonest), is_share=True)


def _parts(verses: Sequence[Verse]) -> dict[str, list[Hashable]]:
    return {
        "couplet": [verse.lines for verse in verses],
        "line": [" ".join(spoken_words(line)) for verse in verses for line in verse.lines],
        "rhyme pair": ["/".join(sorted(_rhyme_words(verse.lines))) for verse in verses],
        "template": [verse.source for verse in verses],
    }


def _rhyme_words(lines: Sequence[str]) -> list[str]:
    return [spoken_words(line)[-1] for line in lines]


def _verses(engine: Engine, topics: Iterable[str], table: Table) -> list[Verse]:
    found = (_compose(engine, topic, table, seed) for seed, topic in enumerate(topics))
    return [verse for verse, _ in filter(None, found)]


def _compose(engine: Engine, topic: str, table: Table, seed: int) -> tuple[Verse, Pack] | None:
    try:
        answer = engine.rhyme(topic, Options(table.lang, seed=seed))
    except EngineError as error:
        if error.problem in SETUP_PROBLEMS:
            raise
        return None
    return answer.items[0], engine.pack(answer.lang)
