import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.lang.en import sounds
from engine.results import Dialect


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        ("moon", "+"),
        ("The", "-"),
        ("with", "?"),
        ("moonlight", "+?"),
        ("poet", "+-"),
        ("every", "+-"),
        ("hour", "+"),
        ("naïve", "?+"),
        ("2019", "+-++"),
        ("shh", "+"),
        ("3rd", "+"),
        ("hi <a:dance:42> 🎉 https://example.org", "+"),
        ("猫", ""),
    ],
)
def test_stresses(word, pattern):
    assert sounds.stresses(word) == pattern


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("inspire", "higher", "perfect"),
        ("cabbage", "baggage", "slant"),
        ("rabbit", "habit", "perfect"),
        ("borrow", "tomorrow", "perfect"),
        ("tomorrow", "go", "none"),
        ("fern", "turn", "perfect"),
        ("I’ll", "smile", "perfect"),
        ("lovin'", "oven", "perfect"),
        ("4", "door", "perfect"),
        ("the 80s", "ladies", "slant"),
        ("rizz", "fizz", "perfect"),
        ("florp", "warp", "perfect"),
        ("flavour", "saver", "perfect"),
        ("nooooo", "snow", "perfect"),
        ("daydream", "beam", "perfect"),
        ("Monday", "Sunday", "perfect"),
        ("Rain", "rain", "identical"),
        ("pair", "compare", "identical"),
        ("home", "stone", "slant"),
        ("prove", "glove", "slant"),
        ("cat", "light", "none"),
        ("baker", "flowers", "none"),
        ("singing", "jumping", "none"),
    ],
)
def test_kinds_of_rhyme(first, second, kind):
    assert sounds.rhyme(first, second, Dialect()) == kind


@pytest.mark.parametrize(
    ("line", "rhymes", "does_not"),
    [
        ("she shed a tear", "near", "hair"),
        ("the page began to tear", "hair", "near"),
        ("gone with the wind", "pinned", "kind"),
        ("the roads that we wind", "kind", "pinned"),
        ("I bought a present", "pleasant", "tent"),
    ],
)
def test_the_word_before_chooses_the_pronunciation(line, rhymes, does_not):
    assert sounds.rhyme(line, rhymes, Dialect()).is_full
    assert not sounds.rhyme(line, does_not, Dialect()).is_full


spellings = st.text("aeiouystrngqhl'12", max_size=9) | st.text(max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(spellings, spellings)
def test_rhyme_is_mutual_on_any_text(first, second):
    assert sounds.rhyme(first, second, Dialect()) == sounds.rhyme(second, first, Dialect())
    assert 0 <= sounds.closeness(first, second, Dialect()) <= 1
