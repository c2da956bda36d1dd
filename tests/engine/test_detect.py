import pytest

from engine.api import Engine
from engine.detect import detect_language

PACKS = [Engine().pack(code) for code in ("en", "es")]


@pytest.mark.parametrize("hint", [None, "es", "en"])
@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("amor", "es"),
        ("LOVE", "en"),
        ("cancion", "es"),
        ("mariposs", "es"),
        ("hapiness", "en"),
        ("luna", "es"),
        ("una pizza con Kevin", "es"),
        ("tacos with Carmen", "en"),
    ],
)
def test_the_text_decides(text, code, hint):
    assert detect_language(text, PACKS, hint) == code


@pytest.mark.parametrize("hint", ["es", "en"])
@pytest.mark.parametrize("text", ["pizza", "red", "Daniel", "🍕", "2020", "cafe"])
def test_the_hint_decides_what_the_text_does_not(text, hint):
    assert detect_language(text, PACKS, hint) == hint


def test_spanish_wins_a_tie():
    assert detect_language("🍕", PACKS, None) == "es"
