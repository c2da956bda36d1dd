import pytest

from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.pack.vectors import Vectors
from engine.pack.vocabulary import Flag
from engine.results import Dialect, Options

ENGINE = Engine()


def rhymes(word, lang, about="", **options):
    return ENGINE.rhymes(word, about, Options(lang, **options)).items


def words(found):
    return [item.word for item in found]


@pytest.mark.parametrize(
    ("word", "lang"), [("luna", "es"), ("camino", "es"), ("night", "en"), ("flower", "en")]
)
def test_offers_open_words_as_the_scanner_hears_them(word, lang):
    found = rhymes(word, lang)
    fullness = [item.rhyme.is_full for item in found]
    assert fullness == sorted(fullness, reverse=True) and fullness[0]
    assert len(set(words(found))) == len(found) and word not in words(found)
    for item in found:
        assert ENGINE.pack(lang).vocabulary.has(item.word, Flag.OPEN)
        # With an accent in sight, the scanner takes "determino" as typed.
        assert ENGINE.scan([f"café {word}", item.word], Options(lang)).items[1].rhyme == item.rhyme


def test_leads_with_words_that_a_poet_could_use():
    assert {"laguna", "cuna", "fortuna"} <= set(words(rhymes("luna", "es", count=5)))
    assert [item.syllables for item in rhymes("luna", "es") if item.word == "laguna"] == [3]


@pytest.mark.parametrize(
    ("word", "lang", "about", "first"),
    [("gato", "es", "calzado", "zapato"), ("rain", "en", "railway", "train")],
)
def test_a_subject_steers_the_ranking(word, lang, about, first):
    assert words(rhymes(word, lang, about))[0] == first != words(rhymes(word, lang))[0]


@pytest.mark.parametrize(
    ("word", "lang", "expected"),
    [("corazon", "es", "pasión"), ("zurrumbela", "es", "escuela"), ("blorange splight", "en", "night")],
)
def test_takes_unknown_words_and_missing_accents(word, lang, expected):
    assert expected in words(rhymes(word, lang))


def test_full_rhymes_follow_the_dialect():
    def full(dialect):
        return [item.word for item in rhymes("casa", "es", dialect=dialect) if item.rhyme.is_full]

    assert "plaza" in full(Dialect()) and "plaza" not in full(Dialect(seseo=False))


@pytest.mark.parametrize(
    ("word", "about", "problem"),
    [
        ("猫", "", Problem.CANNOT_PRONOUNCE),
        ("penguin", "", Problem.NO_RHYMES),
        ("cat", "qqxzz", Problem.UNKNOWN_TOPIC),
    ],
)
def test_tells_its_refusals_apart(word, about, problem):
    with pytest.raises(EngineError) as refusal:
        rhymes(word, "en", about)
    assert refusal.value.problem is problem


@pytest.mark.parametrize(
    ("lang", "word", "plural", "kin", "stranger"),
    [("es", "gato", "gatos", "tigre", "martillo"), ("en", "cat", "cats", "tiger", "hammer")],
)
def test_definitions_bring_kin_together(lang, word, plural, kin, stranger):
    pack = ENGINE.pack(lang)
    near = Vectors(pack.array("definitions"), pack.vocabulary).similarity
    assert near(word, plural) > near(word, kin) > near(word, stranger) + 0.2
