"""The engine's jobs as JSON requests and replies, for `batch` and the one-shot commands."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot import drawing, rewrites
from bot.locations import ENV_PREFIX, config_file
from bot.messages import Line, plain_text
from bot.texts import DEFAULT_LANGUAGE, language_of, system_locale, texts
from bot.typed import clean, lines_of, without_colours
from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.results import Answer, Dialect, Options, Verse

Json = dict[str, Any]
_FIELDS: dict[str, type] = {
    **dict.fromkeys(("op", "topic", "line", "word", "about", "lang", "engine", "style", "metre"), str),
    **dict.fromkeys(("seed", "count"), int),
    **dict.fromkeys(("seseo", "yeismo", "near"), bool),
    "lines": list,
}
_TYPE_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list of strings"}
_SAY = texts(DEFAULT_LANGUAGE)


@dataclass(frozen=True)
class Outcome:
    answer: Answer[Any]
    results: list[Json]
    draw: Callable[[], Sequence[Line]]
    extra: Json = field(default_factory=dict)


class Jobs:
    def __init__(self) -> None:
        language, packs = DEFAULT_LANGUAGE, {}
        if config_file() or any(
            name.upper().startswith((f"{ENV_PREFIX}LANGUAGE", f"{ENV_PREFIX}PACKS")) for name in os.environ
        ):
            from bot.settings import load_settings

            settings = load_settings()
            language, packs = settings.language, settings.packs
        self._engine = Engine(packs)
        self._hint = language_of(system_locale()) or language

    def run(self, request: object) -> Outcome:
        given = _checked(request)
        if given.get("op") not in _OPS:
            raise _bad(f'"op" must be one of: {", ".join(_OPS)}.')
        needed, job = _OPS[given["op"]]
        if needed not in given:
            raise _bad(f'"{given["op"]}" needs "{needed}".')
        options = Options(
            lang=language_of(given.get("lang", "")) or given.get("lang"),
            lang_hint=self._hint,
            seed=given.get("seed"),
            count=given.get("count"),
            method=given.get("engine", "default"),
            style=given.get("style"),
            metre=given.get("metre"),
            near_rhyme=given.get("near", False),
            dialect=Dialect(given.get("seseo", True), given.get("yeismo", True)),
        )
        return job(self._engine, given, options)

    def reply(self, request: object, started: float) -> Json:
        try:
            outcome = self.run(request)
        except EngineError as error:
            return {"ok": False, "error": str(error), "problem": error.problem, **error.details}
        answer = outcome.answer
        return {
            "ok": "error" not in outcome.extra,
            "lang": answer.lang,
            "ms": round((time.perf_counter() - started) * 1000, 3),
            "results": outcome.results,
            "seed": answer.seed,
            "engine": answer.method,
            "engine_version": answer.engine_version,
            "pack_version": answer.pack_version,
            **outcome.extra,
        }


def _checked(request: object) -> Json:
    if not isinstance(request, dict):
        raise _bad("A request is a JSON object.")
    given = {name: request[name] for name in _FIELDS if request.get(name) is not None}
    for name, value in given.items():
        if type(value) is float and value.is_integer():  # as data frames write whole numbers
            given[name] = value = int(value)
        elif name in ("op", "engine", "style", "metre") and type(value) is str:
            given[name] = value.lower()
        kind, lines = _FIELDS[name], value if isinstance(value, list) else []
        if type(value) is not kind or not all(type(line) is str for line in lines):
            raise _bad(f'"{name}" must be {_TYPE_NAMES[kind]}.')
    if not 0 <= given.get("seed", 0) < 2**63:
        raise _bad('"seed" must be from 0 to 2^63 - 1.')
    return given


def _bad(message: str) -> EngineError:
    return EngineError(Problem.BAD_OPTION, message)


def _verses(
    answer: Answer[Any], verses: Sequence[Verse], notes: Sequence[Line] = (), **extra: Any
) -> Outcome:
    def draw() -> list[Line]:
        blocks = [drawing.verse_lines(verse) for verse in verses]
        if extra:  # a rewrite also names its rhyme
            for block, verse in zip(blocks, verses, strict=True):
                block.append(drawing.caption(drawing.rhyme_name(verse.rhyme, _SAY)))
        return [line for block in (*blocks, notes) if block for line in (drawing.BLANK, *block)][1:]

    return Outcome(answer, [vars(verse) | {"parts": dict(verse.parts)} for verse in verses], draw, extra)


def _rhyme(engine: Engine, given: Mapping[str, Any], options: Options) -> Outcome:
    if len(lines := lines_of(given["topic"])) > 1:
        return _rewrite(engine, {"lines": lines}, options)
    answer = engine.rhyme(" ".join(lines), options)
    return _verses(answer, answer.items)


def _next(engine: Engine, given: Mapping[str, Any], options: Options) -> Outcome:
    answer = engine.next_line("".join(lines_of(given["line"])[-1:]), options)
    return _verses(answer, answer.items)


def _rewrite(engine: Engine, given: Mapping[str, Any], options: Options) -> Outcome:
    answer = engine.rewrite([clean(line) for line in given["lines"]], options)
    unchanged = rewrites.already_rhyming(answer.items)
    versions = [unchanged] if unchanged else rewrites.versions(answer.items)
    notes = rewrites.note_lines(rewrites.notes(answer.items), _SAY)
    extra: Json = {
        "already_rhymes": bool(unchanged),
        "original_rhymes": [pair.original_rhyme for pair in answer.items],
        "word_rhymes": {word: found for pair in answer.items for word, found in pair.word_rhymes.items()},
    }
    if not versions:
        extra["error"] = plain_text(notes).replace("\n", " ")
    return _verses(answer, versions, notes, **extra)


def _rhymes(engine: Engine, given: Mapping[str, Any], options: Options) -> Outcome:
    answer = engine.rhymes(given["word"], given.get("about", ""), options)
    return Outcome(answer, list(map(vars, answer.items)), lambda: drawing.rhyme_lines(answer.items, _SAY))


def _scan(engine: Engine, given: Mapping[str, Any], options: Options) -> Outcome:
    answer = engine.scan(list(map(without_colours, given["lines"])), options)
    return Outcome(answer, list(map(vars, answer.items)), lambda: drawing.scan_lines(answer.items, _SAY))


_OPS: dict[str, tuple[str, Callable[[Engine, Mapping[str, Any], Options], Outcome]]] = {
    "rhyme": ("topic", _rhyme),
    "next": ("line", _next),
    "rewrite": ("lines", _rewrite),
    "rhymes": ("word", _rhymes),
    "scan": ("lines", _scan),
}
