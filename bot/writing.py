"""The three jobs that give verse, behind one call."""

from bot import rewrites
from bot.store.verses import Work
from bot.typed import lines_of
from engine.api import Engine
from engine.results import Options


def run(engine: Engine, job: str, text: str, options: Options) -> Work:
    """Slow: call it in a lane."""
    if job == "rewrite":
        pairs = engine.rewrite(lines_of(text), options)
        notes = {"notes": rewrites.notes(pairs.items)}
        return Work(job, text, pairs.method, pairs, rewrites.versions(pairs.items), notes)
    answer = (engine.rhyme if job == "rhyme" else engine.next_line)(text, options)
    return Work(job, text, answer.method, answer, answer.items[:1], {})
