"""`/rate`: a loop of blind items."""

import random
import sqlite3
from dataclasses import replace
from functools import partial

from bot import drawing
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Button, Line, Piece, Reply, Style
from bot.payloads import number
from bot.ratings import plans
from bot.ratings.questions import ANSWERS
from bot.store import items
from bot.store.items import SKIP, Showing
from engine.lang import CODES

_ATTEMPTS = 8
_chance = random.Random()


async def rate(context: Context) -> Reply:
    lang = context.options.get("lang", context.language)
    seen, from_papers = await items.seen_by(context.database, context.person)
    showing = await _next_item(context, lang, paper_allowed=from_papers + 1 <= plans.PAPER_SHARE * (seen + 1))
    intro = [] if seen else [*context.say.lines("rate.intro"), drawing.BLANK]
    answers = [_answer_button(context, showing, answer) for answer in (*ANSWERS[showing.question], SKIP)]
    return Reply([*intro, *_item_lines(context, showing)], [answers[:-1], answers[-1:]])


async def more(context: Context, lang: str) -> Reply:
    if lang not in CODES:
        raise Refusal("refusal.gone")
    return await rate(replace(context, options={"lang": lang}))


async def answer(context: Context, shown: str, given: str) -> Reply:
    """The origins are told only once the answer is locked."""
    showing = await items.showing(context.database, number(shown), context.person)
    if showing is None or given not in (*ANSWERS[showing.question], SKIP):
        raise Refusal("refusal.gone")
    if not await items.lock(context.database, showing.id, given):
        raise Refusal("rate.locked")
    names = dict(zip(("first", "second"), (result.engine for result in showing.results), strict=False))
    reveal = context.say.lines("rate.reveal_pair" if len(names) == 2 else "rate.reveal_one", **names)
    lang = showing.results[0].lang
    try:
        following = await more(context, lang)
    except (Refusal, sqlite3.OperationalError):  # the answer is saved, and the reply must say so
        button = context.button(context.say("rate.more"), "rate", lang, word="more")
        following = Reply(context.say.lines("rate.nothing"), [[button]])
    return (
        following if given == SKIP else replace(following, lines=[*reveal, drawing.BLANK, *following.lines])
    )


async def _next_item(context: Context, lang: str, paper_allowed: bool) -> Showing:
    services, person = context.services, context.person
    for _ in range(_ATTEMPTS):
        item = await items.wanting_raters(context.database, person, lang, paper_allowed)
        if item is None:
            plan = plans.draw_plan(services.challengers, paper_allowed, _chance)
            task = partial(plans.carry_out, plan, lang, services.engine, services.challengers, _chance)
            if not (works := await services.lane(plan.job).run(person, task)):
                continue
            item = await items.add(context.database, plan.question, works)
        if showing := await items.show(context.database, item, person, swapped=_chance.random() < 0.5):
            return showing
    raise Refusal("rate.nothing")


def _item_lines(context: Context, showing: Showing) -> list[Line]:
    """Only the question about the rhyme words marks them: elsewhere, marks would give things away."""
    first = showing.results[0]
    heading = "rate.original" if first.job == "rewrite" else "rate.topic"
    lines = context.say.lines(heading, input=first.input.replace("\n", " / "))
    for letter, result in zip("AB", showing.results, strict=False):
        lines.append(drawing.BLANK)
        if len(showing.results) > 1:
            lines.append([Piece(letter, Style.BOLD)])
        plain = [[Piece(line)] for line in result.verse.lines]
        lines += drawing.verse_lines(result.verse) if showing.question == "related" else plain
    return [*lines, drawing.BLANK, *context.say.lines(f"rate.{showing.question}")]


def _answer_button(context: Context, showing: Showing, answer: str) -> Button:
    label = answer if answer.isdigit() else context.say(f"answer.{answer}")
    return context.button(label, "answer", showing.id, answer, word=answer)
