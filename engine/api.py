"""The engine's front door. Every method is safe to call from several threads."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine import VERSION
from engine.errors import EngineError, Problem
from engine.lang import CODES, language
from engine.results import (
    MAX_COUNT,
    MAX_LINE_CHARS,
    METHODS,
    METRES,
    STYLES,
    Answer,
    Item,
    Options,
    Rewritten,
    RhymeWord,
    ScannedLine,
    Verse,
)
from engine.text import tidy

if TYPE_CHECKING:
    from engine.pack import Pack

_DEFAULTS = Options()


class Engine:
    """Each job imports its own code on first use, so that a couplet never waits for a parser."""

    def __init__(
        self, packs: Mapping[str, Path] | None = None, weights: Mapping[str, float] | None = None
    ) -> None:
        """`packs` replaces shipped packs by language; `weights` replaces the ranker's by score part."""
        self._folders = dict(packs or {})
        self._weights = dict(weights or {})
        self._packs: dict[str, Pack] = {}

    def pack(self, code: str) -> "Pack":
        from engine.pack import SHIPPED, Pack

        if code not in self._packs:
            pack = Pack(self._folders.get(language(code).code, SHIPPED / code))
            if pack.language.code != code:
                message = f"{pack.folder} is a pack for {pack.language.code}, not for {code}."
                raise EngineError(Problem.BAD_FILE, message, path=str(pack.folder))
            self._packs.setdefault(code, pack)
        return self._packs[code]

    def prepare(self) -> None:
        """Download and load all that the first requests would otherwise wait for."""
        from engine.rewrite import prepare

        for code in CODES:
            prepare(self.pack(code))
            options = Options(lang=code, seed=0)
            self.next_line(self.rhyme(self.sample_topics(code)[0], options).items[0].lines[0], options)

    def rhyme(self, topic: str, options: Options = _DEFAULTS) -> Answer[Verse]:
        from engine.compose.couplets import compose

        topic = _line(topic)
        pack, options = self._settle(topic, options)
        if options.method == "paper":
            from engine.papers.composer import compose as compose_as_published

            return _answer(compose_as_published(pack, topic, options), pack, options)
        return _answer(compose(pack, topic, options, self._weights), pack, options)

    def next_line(self, line: str, options: Options = _DEFAULTS) -> Answer[Verse]:
        from engine.sequel import follow

        line = _line(line)
        pack, options = self._settle(line, replace(options, method="default"))
        return _answer(follow(pack, line, options), pack, options)

    def rewrite(self, lines: Sequence[str], options: Options = _DEFAULTS) -> Answer[Rewritten]:
        """One item for each pair of lines. The lines may be raw: blank, bulleted or holding line breaks."""
        from engine.rewrite import clean_lines, rewrite

        lines = clean_lines(lines)
        pack, options = self._settle(" ".join(lines), options)
        return _answer(rewrite(pack, lines, options), pack, options)

    def rhymes(self, word: str, about: str = "", options: Options = _DEFAULTS) -> Answer[RhymeWord]:
        from engine.dictionary import find_rhymes

        word, about = _line(word), _line(about) if tidy(about) else ""
        pack, options = self._settle(f"{word} {about}", options)
        return _answer(find_rhymes(pack, word, about, options), pack, options)

    def scan(self, lines: Sequence[str], options: Options = _DEFAULTS) -> Answer[ScannedLine]:
        """One item for each line that is not blank."""
        from engine.scanner import scan

        pack, options = self._settle(" ".join(lines[:50]), options)
        return _answer(scan(pack, lines, options), pack, options)

    def suggest_topics(self, typed: str, code: str, limit: int = 25) -> list[str]:
        """Topics that complete what was typed, from the engine's own lists. Quick enough for autocomplete."""
        from engine.compose.scenes import library

        return library(language(code)).complete(tidy(typed), limit)

    def sample_topics(self, code: str) -> tuple[str, ...]:
        """Inputs of the bot's own, for blind rating."""
        from engine.compose.scenes import library

        return library(language(code)).sample_topics

    def sample_pairs(self, code: str) -> tuple[tuple[str, ...], ...]:
        """Unrhymed pairs of the bot's own, for blind rating."""
        return tuple(
            tuple(line.split(" / ")) for line in language(code).read("sample_pairs.txt").splitlines()
        )

    def _settle(self, text: str, options: Options) -> tuple["Pack", Options]:
        from engine.detect import detect_language

        _check("engine", options.method, METHODS)
        _check("style", options.style, STYLES)
        _check("metre", options.metre, METRES)
        if options.count is not None and not 1 <= options.count <= MAX_COUNT:
            message = f"The count must be from 1 to {MAX_COUNT}."
            raise EngineError(Problem.BAD_OPTION, message, option="count", allowed=(f"1-{MAX_COUNT}",))
        code = options.lang or detect_language(text, [self.pack(code) for code in CODES], options.lang_hint)
        seed = secrets.randbelow(2**31) if options.seed is None else options.seed
        return self.pack(code), replace(options, lang=code, seed=seed)


def _check(option: str, value: str | None, allowed: tuple[str, ...]) -> None:
    if value is not None and value not in allowed:
        message = f"The {option} must be one of: {', '.join(allowed)}."
        raise EngineError(Problem.BAD_OPTION, message, option=option, allowed=allowed)


def _line(text: str) -> str:
    line = tidy(text)
    if not line:
        raise EngineError(Problem.EMPTY, "There is no text to work on.")
    if len(line) > MAX_LINE_CHARS:
        message = f"The text is longer than {MAX_LINE_CHARS} characters."
        raise EngineError(Problem.TOO_LONG, message, limit=MAX_LINE_CHARS)
    return line


def _answer(items: Iterable[Item], pack: "Pack", options: Options) -> Answer[Item]:
    return Answer(pack.language.code, tuple(items), options.seed or 0, options.method, VERSION, pack.version)
