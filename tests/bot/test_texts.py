import re

import pytest

from bot.commands import MENU
from bot.texts import LANGUAGES, texts
from bot.typed import split_options
from engine.errors import Problem
from engine.results import Rhyme


def test_every_language_has_the_same_keys_and_values():
    shapes = [
        {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts(code).all.items()}
        for code in LANGUAGES
    ]
    assert all(shape == shapes[0] for shape in shapes)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_problem_rhyme_and_menu_entry_has_a_text(code):
    known = texts(code).all
    assert {
        *(f"problem.{problem}" for problem in Problem),
        *(f"rhyme.{kind}" for kind in Rhyme),
    } <= known.keys()
    for name, command in MENU.items():
        assert len(known[f"command.{command.name}"]) <= 100
        assert name in ("help", "rima") or f"/{name}" in known["help.text"]


@pytest.mark.parametrize(
    ("typed", "text", "options"),
    [
        ("mi gato style=playful lang:es", "mi gato", {"style": "playful", "lang": "es"}),
        ("--lang es pizza", "pizza", {"lang": "es"}),
        ("my style: none at all", "my style: none at all", {}),
        ("e=mc2", "e=mc2", {}),
    ],
)
def test_options_are_taken_from_the_ends(typed, text, options):
    assert split_options(typed, ("style", "lang")) == (text, options)
