"""The dictionary and the scanner. Nothing is stored."""

from dataclasses import replace
from functools import partial

from bot import drawing
from bot.context import Context
from bot.messages import Reply
from bot.payloads import number
from bot.typed import poem_of, subject_of
from engine.errors import EngineError, Problem
from engine.results import MAX_COUNT, MAX_LINE_CHARS

MAX_SCAN_LINES = 60
_WORDS_A_PAGE = 25


async def rhymes(context: Context) -> Reply:
    word, *about = context.text.split()
    text = " ".join([word.rstrip(",;:") or word, *subject_of(about)])
    return await rhymes_page(context, "0", context.options.get("lang", ""), text)


async def rhymes_page(context: Context, page: str, lang: str, text: str) -> Reply:
    word, _, about = text.partition(" ")
    options = replace(context.engine_options(), lang=lang or None, count=MAX_COUNT)
    task = partial(context.services.engine.rhymes, word, about, options)
    answer = await context.services.lane("rhyme").run(context.origin.sender, task)
    start = number(page) * _WORDS_A_PAGE
    end = start + _WORDS_A_PAGE
    title = context.say.lines("rhymes.title_about" if about else "rhymes.title", word=word, about=about)
    pager = context.pager(number(page), end < len(answer.items), "rhymes", answer.lang, text)
    return Reply([*title, *drawing.rhyme_lines(answer.items[start:end], context.say)], [pager])


async def scan(context: Context) -> Reply:
    lines = poem_of(context.text)
    if sum(map(bool, lines)) > MAX_SCAN_LINES:
        raise EngineError(Problem.TOO_MANY_LINES, "Too many lines.", limit=MAX_SCAN_LINES)
    if any(len(line) > MAX_LINE_CHARS for line in lines):
        raise EngineError(Problem.TOO_LONG, "A line is too long.", limit=MAX_LINE_CHARS)
    task = partial(context.services.engine.scan, lines, context.engine_options())
    answer = await context.services.lane("rhyme").run(context.origin.sender, task)
    return Reply(drawing.scan_lines(answer.items, context.say))
