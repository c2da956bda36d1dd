import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.results import Dialect, Options

ENGINE = Engine()
ELEVENS = [
    "la tarde se desliza por el río",
    "y deja entre los álamos su frío",
    "el viento lleva lejos la canción",
]


def scan(text, lang="es", **options):
    return ENGINE.scan(text.split("/") if isinstance(text, str) else text, Options(lang, **options)).items


def scheme(text, lang="es", **options):
    return " ".join(line.scheme for line in scan(text, lang, **options))


@pytest.mark.parametrize(
    ("line", "stress", "metre"),
    [
        ("la tarde se desliza por el río", "-+---+---+-", "endecasílabo"),
        ("se va la niña a cantar", "-+-+--+-", "octosílabo"),
        ("en la rama canta el pájaro", "--+-+-+-", "octosílabo"),
        ("pena y olvido", "+--+-", "pentasílabo"),
        ("mi corazon espera todavia", "---+-+---+-", "endecasílabo"),
        ("la música del mar se pierde en la distancia", "-+---+--+---+-", "alejandrino"),
    ],
)
def test_a_spanish_line_alone(line, stress, metre):
    [read] = scan(line)
    assert (read.stress, read.syllables, read.metre) == (stress, len(stress), metre)


@pytest.mark.parametrize(
    ("line", "alone"),
    [
        ("la noche se derrama en mi alma", 9),
        ("con un rumor suave de campanas", 10),
        ("el poeta se despide de la tarde", 12),
    ],
)
def test_licences_bring_a_line_to_its_poems_measure(line, alone):
    assert scan(line)[0].syllables == alone
    assert scan([*ELEVENS * 3, line])[-1].syllables == 11


def test_a_poem_may_mix_measures():
    lines = [ELEVENS[0], "la luz del mediodía", ELEVENS[1], "se apaga sobre el monte", ELEVENS[2]]
    assert [line.syllables for line in scan(lines)] == [11, 7, 11, 7, 11]


@pytest.mark.parametrize(
    ("text", "metre"),
    [
        ("The morning light is creeping up the wall", "iambic pentameter"),
        ("Softly falls the summer shower", "trochaic tetrameter"),
        ("In the heat of the day by the side of the road", "anapestic tetrameter"),
    ],
)
def test_names_english_metres(text, metre):
    assert scan(text, "en")[0].metre == metre


def test_an_english_word_stretches_to_its_poems_measure():
    lines = ["The morning light is creeping up the wall"] * 3 + ["And every bird begins to wake and call"]
    assert scan([*lines, "A fire is the only light we need"], "en")[-1].syllables == 10


def test_full_rhymes_stay_apart_though_they_share_their_vowels():
    assert scheme("la casa/la rama/la llama/que pasa") == "A B B A"


def test_a_ballad_keeps_one_assonance():
    assert scheme("el monte/la flor/la nieve/el sol/el río/mi voz") == "A B C B D B"


def test_a_faint_rhyme_counts_only_among_full_ones():
    assert scheme("the night/the sky/so bright/eternity", "en") == "A B A B"
    assert scheme("the sky/eternity", "en") == "A B"


def test_the_dialect_decides_the_kind():
    assert scan("tu risa/la tiza")[1].rhyme == "consonant"
    assert scan("tu risa/la tiza", dialect=Dialect(seseo=False))[1].rhyme == "assonant"


def test_letters_go_on_after_z():
    assert scan(["luna", *["🌙"] * 27])[-1].scheme == "B2"


def test_text_as_it_is_saved_reads_like_clean_text():
    saved = "\ufeff" + unicodedata.normalize("NFD", "\r\n\r\n".join(ELEVENS)) + "\r\n"
    assert scan([saved]) == scan(ELEVENS)


@pytest.mark.parametrize("poem", [[" ", ""], ["🌙", "?!"]])
def test_text_without_words_is_refused(poem):
    with pytest.raises(EngineError) as refusal:
        scan(poem)
    assert refusal.value.problem is Problem.EMPTY


words = st.sampled_from(
    ["y", "o", "a", "hoy", "oía", "aéreo", "el", "huía", "the", "7", "¿", "ü", "nuestro", "muy"]
)
lines = st.lists(words | st.text(max_size=4), min_size=1, max_size=14).map(
    lambda said: " ".join([*said, "!"])
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(lines, min_size=1, max_size=6), st.sampled_from(["es", "en"]))
def test_any_text_gets_a_sign_for_each_syllable(poem, lang):
    for line in scan([*poem, "sol"], lang):
        assert set(line.stress) <= {"+", "-"}
        assert lang == "en" or line.stress.endswith("+-") or not line.syllables
