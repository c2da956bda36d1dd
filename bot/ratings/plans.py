"""Making a new blind item. Its input is always one of the bot's own."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot import writing
from bot.ratings.questions import COMPARISON
from bot.store.verses import Work
from engine.api import Engine
from engine.errors import EngineError
from engine.results import METRES, STYLES, Options

PAPER_SHARE = 0.15
_REWRITE_SHARE = 0.25
_SINGLE_SHARE = 0.2
_SETTINGS = {
    **{style: Options(style=style) for style in STYLES},
    **{metre: Options(metre=metre) for metre in METRES},
    "paper": Options(method="paper"),
}


@dataclass(frozen=True)
class Plan:
    job: str
    question: str
    contenders: tuple[str, ...]


def draw_plan(challengers: Mapping[str, Engine], paper_allowed: bool, chance: random.Random) -> Plan:
    job = "rewrite" if chance.random() < _REWRITE_SHARE else "rhyme"
    if chance.random() < _SINGLE_SHARE:
        return Plan(job, "mark" if job == "rewrite" else chance.choice(["heard", "related"]), ("default",))
    if paper_allowed and chance.random() < PAPER_SHARE:
        rival = "paper"
    elif challengers and chance.random() < 0.6:
        rival = chance.choice(list(challengers))
    else:
        rival = "runner-up" if job == "rewrite" else chance.choice([*STYLES, *METRES])
    return Plan(job, COMPARISON, ("default", rival))


def carry_out(
    plan: Plan, lang: str, engine: Engine, challengers: Mapping[str, Engine], chance: random.Random
) -> list[Work]:
    """One result a contender, or none at all if one has nothing to show or both show the same."""
    if plan.job == "rewrite":
        text = "\n".join(chance.choice(engine.sample_pairs(lang)))
    else:
        text = chance.choice(engine.sample_topics(lang))
    works = []
    for name in plan.contenders:
        options = replace(_SETTINGS.get(name, Options()), lang=lang, seed=chance.randrange(2**31))
        try:
            work = writing.run(challengers.get(name, engine), plan.job, text, options)
        except EngineError:
            return []
        verses = work.verses[1:2] if name == "runner-up" else work.verses[:1]
        if not verses:
            return []
        works.append(replace(work, engine=name, verses=verses, details={}))
    return works if len({work.verses[0].lines for work in works}) == len(works) else []
