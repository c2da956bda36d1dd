import pytest

from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.lang import CODES, language
from engine.offensive import is_offensive
from engine.results import Dialect, Options, Rhyme
from engine.sequel.book import ANY, MOODS
from engine.sounds import sounds
from engine.text import words

ENGINE = Engine()


def rows(lang):
    return [row.split("\t") for row in language(lang).read("sequels.tsv").splitlines()[1:]]


@pytest.mark.parametrize(
    ("lang", "line"),
    [("es", "Hoy no me quiero levantar de la cama"), ("en", "The coffee's cold, the sky is gray,")],
)
def test_next_keeps_the_line_and_rhymes_at_its_length(lang, line):
    verse = ENGINE.next_line(line, Options(lang, seed=1)).items[0]
    first, second = ENGINE.scan(verse.lines, Options(lang)).items
    assert verse.lines[0] == line
    assert second.rhyme is verse.rhyme is not Rhyme.NONE
    assert abs(first.syllables - second.syllables) <= 3


@pytest.mark.parametrize("lang", CODES)
def test_written_second_lines_rhyme_and_offend_nobody(lang):
    ear = sounds(language(lang))
    for after, mood, _, line in rows(lang):
        assert mood in (ANY, *MOODS), line
        assert ear.rhyme(after, line, Dialect()) is not Rhyme.NONE, (after, line)
        assert not any(is_offensive(word, language(lang)) for word in words(f"{after} {line}")), line


def test_a_line_of_grief_gets_only_a_sad_answer():
    cheerful = {f"{line}." for _, mood, _, line in rows("en") if mood != "sad"}
    verses = ENGINE.next_line("my grandmother died last night", Options("en", seed=1, count=5)).items
    assert cheerful.isdisjoint(verse.lines[1] for verse in verses)


def test_a_closed_sentence_is_followed_by_a_capital():
    closed, unfinished = (
        ENGINE.next_line(line, Options("es", seed=1)).items[0].lines[1]
        for line in ("Me quedé mirando el mar.", "Me quedé mirando el mar")
    )
    assert closed[0].isupper()
    assert unfinished[0].islower()


def test_a_line_without_words_is_refused():
    with pytest.raises(EngineError) as raised:
        ENGINE.next_line("?!", Options("en"))
    assert raised.value.problem is Problem.CANNOT_PRONOUNCE
