import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.lang.es import sounds
from engine.lang.es.syllables import split
from engine.results import Dialect

STRICT = Dialect(seseo=False, yeismo=False)


@pytest.mark.parametrize(
    "syllables",
    [
        "co-che",
        "re-gla",
        "ca-no-a",
        "frí-o",
        "a-güe-ro",
        "quie-ro",
        "gui-sa-do",
        "bú-ho",
        "ins-tru-men-to",
        "rey",
    ],
)
def test_splits_words(syllables):
    assert "-".join(split(syllables.replace("-", ""))) == syllables


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        ("convoy", "-+"),
        ("rally", "+-"),
        ("quién", "+"),
        ("Pingüino", "-+-"),
        ("lágrima", "+--"),
        ("canciones", "-+-"),
        ("robots", "-+"),
        ("cancion", "-+"),
        ("fácilmente", "+-+-"),
        ("alimente", "--+-"),
        ("para", "--"),
        ("nuestra", "--"),
        ("una", "--"),
        ("15", "+-"),
        ("holaaaa", "+-"),
        ("猫", ""),
    ],
)
def test_stresses(word, pattern):
    assert sounds.stresses(word) == pattern


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("lobo", "trovo", "consonant"),
        ("elige", "dije", "consonant"),
        ("buzón", "don", "consonant"),
        ("suelo", "velo", "consonant"),
        ("ley", "carey", "consonant"),
        ("crash", "collage", "consonant"),
        ("ya no me queda nada", "¡salvo esta madrugada! 🌙", "consonant"),
        ("tengo 3", "al revés", "consonant"),
        ("cero", "perro", "assonant"),
        ("lámpara", "casa", "assonant"),
        ("débil", "verde", "assonant"),
        ("aire", "calle", "assonant"),
        ("término", "terminó", "none"),
        ("Luna", "la luna", "identical"),
        ("🌙", "🌙", "none"),
    ],
)
def test_kinds_of_rhyme(first, second, kind):
    assert sounds.rhyme(first, second, STRICT) == kind


@pytest.mark.parametrize(
    ("first", "second", "dialect"),
    [("taza", "masa", Dialect(yeismo=False)), ("rayo", "gallo", Dialect(seseo=False))],
)
def test_a_merger_makes_a_full_rhyme_only_in_its_dialect(first, second, dialect):
    assert sounds.rhyme(first, second, dialect) == "consonant"
    assert sounds.rhyme(first, second, STRICT) == "assonant"
    assert sounds.rhyme_key(first) != sounds.rhyme_key(second)


spellings = st.text("aeiouáéíóúüyhqgclrnsmz1ñç'", max_size=9) | st.text(max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(spellings, spellings)
def test_rhyme_is_mutual_and_agrees_with_its_key(first, second):
    kind = sounds.rhyme(first, second, STRICT)
    assert kind == sounds.rhyme(second, first, STRICT)
    if kind.is_full:
        assert sounds.rhyme_key(first) == sounds.rhyme_key(second)
    assert bool(sounds.stresses(first)) == bool(sounds.rhyme_key(first))
