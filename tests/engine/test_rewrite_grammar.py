import pytest

from engine.api import Engine
from engine.lang import CODES, language
from engine.lang.es.rewriting.conjugation import Form, analyse, conjugate
from engine.lang.es.rewriting.nominals import Shape, agreeing, bases, inflect
from engine.offensive import is_offensive
from engine.pack.relatives import relatives
from engine.rewrite.lists import entries
from engine.text import words

ENGINE = Engine()


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("empiezo", Form("empezar", "present", 0)),
        ("busqué", Form("buscar", "past", 0)),
        ("durmió", Form("dormir", "past", 2)),
        ("sigan", Form("seguir", "subjunctive", 5)),
        ("elijo", Form("elegir", "present", 0)),
        ("conozca", Form("conocer", "subjunctive", 2)),
        ("construyeron", Form("construir", "past", 5)),
        ("leíste", Form("leer", "past", 1)),
        ("detuvieras", Form("detener", "unreal", 1)),
        ("condujo", Form("conducir", "past", 2)),
        ("pondríamos", Form("poner", "conditional", 3)),
        ("envían", Form("enviar", "present", 5)),
        ("sonríe", Form("sonreír", "present", 2)),
        ("devuelto", Form("devolver", "participle", 0)),
        ("diciéndolo", Form("decir", "gerund", 0, "lo")),
        ("contártelo", Form("contar", "infinitive", 0, "telo")),
        ("querés", Form("querer", "voseo", 0)),
    ],
)
def test_spanish_verbs_both_ways(word, form):
    vocabulary = ENGINE.pack("es").vocabulary
    assert conjugate(form, vocabulary) == word
    assert form in analyse(word, vocabulary)


@pytest.mark.parametrize(
    ("base", "shape", "word"),
    [
        ("feliz", Shape(False, True), "felices"),
        ("gruñón", Shape(True, True), "gruñonas"),
        ("canción", Shape(False, True), "canciones"),
        ("encantador", Shape(True, False), "encantadora"),
    ],
)
def test_spanish_nominals_both_ways(base, shape, word):
    assert inflect(base, shape) == word
    assert (base, shape) in bases(word)


def test_a_stressed_a_keeps_the_masculine_article_only():
    vocabulary, shape = ENGINE.pack("es").vocabulary, Shape(True, False)
    assert [agreeing(word, shape, "alma", vocabulary) for word in ("la", "este")] == ["el", "esta"]


@pytest.mark.parametrize("code", CODES)
def test_no_addition_is_offensive(code):
    phrases = [line.partition(" : ")[2] for _, line in entries(language(code), "additions.txt")]
    assert not [word for word in words(" ".join(phrases)) if is_offensive(word, language(code))]


def test_the_pack_trusts_synonyms_and_only_lists_other_relatives():
    found = relatives(ENGINE.pack("en"))
    assert "car" in found.synonyms("automobile", "NOUN")
    assert "poodle" in found.in_wordnet("dog")
    assert "poodle" not in found.synonyms("dog", "NOUN")
