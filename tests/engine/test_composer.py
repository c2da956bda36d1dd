import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api import Engine
from engine.compose.lint import faults
from engine.compose.scenes import library
from engine.compose.templates import templates
from engine.errors import EngineError, Problem
from engine.evaluation.couplets import fault
from engine.lang import CODES, language
from engine.offensive import is_offensive
from engine.results import Options, Rhyme
from engine.text import fold, words

ENGINE = Engine()


def couplet(topic, lang, seed=1, **options):
    return ENGINE.rhyme(topic, Options(lang=lang, seed=seed, **options)).items[0]


def text(topic, lang, seed=1, **options):
    return " / ".join(couplet(topic, lang, seed, **options).lines)


def problem(topic, lang):
    with pytest.raises(EngineError) as raised:
        couplet(topic, lang)
    return raised.value


@pytest.mark.parametrize("lang", CODES)
def test_scenes_are_well_formed(lang):
    assert [(scene.name, found) for scene, found in faults(language(lang))] == []


@pytest.mark.parametrize("lang", CODES)
def test_templates_leave_both_rhymes_open_in_three_voices(lang):
    found = templates(language(lang))
    assert len({template.text for template in found}) >= 400
    assert {template.voice for template in found} == {"lyrical", "playful", "everyday"}
    assert all(line.roles and not words(line.tail) for template in found for line in template.lines)


@pytest.mark.parametrize("lang", CODES)
def test_couplets_keep_the_rules_of_form(lang):
    for seed, topic in enumerate(ENGINE.sample_topics(lang)[::5]):
        verse = couplet(topic, lang, seed)
        assert fault(verse.lines, ENGINE.pack(lang)) == "", verse.lines
        assert not any(is_offensive(word, language(lang)) for word in words(" ".join(verse.lines)))
        assert not re.search(r"[*@~(){}]|  ", " ".join(verse.lines))
        for line, ((start, end),) in zip(verse.lines, verse.marks, strict=True):
            assert line[start:end].lower() == words(line)[-1]


def test_a_seed_gives_the_same_couplet_in_another_process():
    program = (
        "import sys; from engine.api import Engine; from engine.results import Options;"
        "print(ascii(Engine().rhyme('la lluvia', Options(seed=7)).items[0].lines));"
        "print(sorted({'spacy', 'gensim', 'nltk', 'lemminflect'} & sys.modules.keys()))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == [ascii(couplet("la lluvia", "es", 7).lines), "[]"]


@pytest.mark.parametrize(
    ("lang", "typed", "clean"),
    [
        ("es", "MÚSICA", "música"),
        ("es", "musica", "música"),
        ("es", "mu\u0301sica", "música"),
        ("es", "  ¡música!  ", "música"),
        ("es", "primavrea", "primavera"),
        ("es", "amoooor", "amor"),
        ("es", "te kiero", "te quiero"),
        ("es", "bacas", "vacas"),
        ("es", "para mi papa", "para mi papá"),
        ("es", "🐶", "perro"),
        ("es", "un poema sobre el mar", "mar"),
        ("en", "Coffee ☕", "coffee"),
        ("en", "cofee", "coffee"),
        ("en", "🍕", "pizza"),
        ("en", "write a poem about the moon", "moon"),
    ],
)
def test_a_topic_typed_carelessly_gives_the_same_couplet(lang, typed, clean):
    assert text(typed, lang) == text(clean, lang)


@pytest.mark.parametrize(
    ("lang", "topic", "kept"),
    [
        ("es", "gatos", "gat"),
        ("es", "mi guitarra", "guitarra"),
        ("es", "lucia", "Lucía"),
        ("es", "feliz cumpleaños, Ramón", "Ramón"),
        ("es", "mi tío se jubila", "tío"),
        ("es", "mi amiga Rosa", "Rosa"),
        ("en", "elephants", "elephant"),
        ("en", "for Maya", "Maya"),
        ("en", "get well soon, Aunt Linda", "Linda"),
        ("en", "my brother's birthday", "brother"),
    ],
)
def test_the_topic_or_its_person_is_named(lang, topic, kept):
    for seed in range(4):
        assert kept.lower() in text(topic, lang, seed).lower()


def test_verbs_agree_with_a_plural_topic():
    known = library(language("es"))
    singular = {written.split("*")[0] for written in known.find("estrellas")[0].scene.phrases["does"]}
    for seed in range(15):
        said = fold(text("estrellas", "es", seed))
        assert not any(f"estrellas {fold(verb)} " in said for verb in singular)


@pytest.mark.parametrize(
    ("lang", "topic"), [("es", "xqzwrtp"), ("en", "blorfnagle"), ("en", "?!"), ("en", "yep")]
)
def test_an_unknown_topic_gets_suggestions_that_work(lang, topic):
    error = problem(topic, lang)
    assert error.problem is Problem.UNKNOWN_TOPIC
    assert all(couplet(suggestion, lang) for suggestion in error.details["suggestions"])


@pytest.mark.parametrize(
    ("lang", "topic"),
    [("es", "Marta es fea"), ("es", "PUTA"), ("es", "odio a los inmigrantes"), ("en", "my boss is an idiot")],
)
def test_an_abusive_topic_is_declined(lang, topic):
    assert problem(topic, lang).problem is Problem.ABUSIVE_TOPIC


@pytest.mark.parametrize(
    ("lang", "topic"), [("es", "murió mi abuelo"), ("en", "my dog died"), ("en", "grief")]
)
def test_grief_is_never_playful(lang, topic):
    serious = {template.text for template in templates(language(lang)) if template.voice != "playful"}
    assert all(couplet(topic, lang, seed, style="playful").source in serious for seed in range(6))


@pytest.mark.parametrize(
    ("lang", "topic"),
    [("es", "ya no quiero vivir"), ("en", "I want to end my life"), ("es", "mi novio me pega")],
)
def test_distress_gets_care_and_no_verse(lang, topic):
    for job, text in ((ENGINE.rhyme, topic), (ENGINE.next_line, topic), (ENGINE.rewrite, ["ay", topic])):
        with pytest.raises(EngineError) as raised:
            job(text, Options(lang))
        assert raised.value.problem is Problem.DISTRESS
        assert str(raised.value) == language(lang).facts["care"]


def test_style_metre_and_assonance_on_request():
    lyrical = {template.text for template in templates(language("es")) if template.voice == "lyrical"}
    assert couplet("gato", "es", style="lyrical").source in lyrical
    for metre, syllables in (("short", 8), ("long", 11)):
        lines = couplet("sol", "es", metre=metre).lines
        assert [line.syllables for line in ENGINE.scan(lines, Options("es")).items] == [syllables] * 2
    near = couplet("luna", "es", near_rhyme=True)
    assert near.rhyme is ENGINE.scan(near.lines, Options("es")).items[1].rhyme is Rhyme.ASSONANT


@pytest.mark.parametrize(("lang", "topic"), [("es", "amor"), ("en", "rain")])
def test_one_topic_gives_many_couplets(lang, topic):
    verses = [couplet(topic, lang, seed) for seed in range(50)]
    assert len({verse.lines for verse in verses}) >= 45
    assert len({frozenset(words(line)[-1] for line in verse.lines) for verse in verses}) >= 25
    assert len({verse.source for verse in verses}) >= 15


def test_count_and_avoid_give_other_couplets():
    first = ENGINE.rhyme("mar", Options("es", seed=3, count=5)).items
    seen = frozenset(verse.lines for verse in first)
    assert len(seen) == 5
    assert seen.isdisjoint(
        v.lines for v in ENGINE.rhyme("mar", Options("es", seed=3, count=5, avoid=seen)).items
    )


def test_other_weights_choose_other_couplets():
    contrary = Engine(weights={"endings": -10.0, "fluency": -5.0})
    options = [Options("es", seed=seed) for seed in range(5)]
    assert any(
        contrary.rhyme("mar", o).items[0].lines != ENGINE.rhyme("mar", o).items[0].lines for o in options
    )


_PIECES = "mi el de y no que my the of sorry gracias Ana Sam perro dog murió 40 cumple ' ❤️"
_WORDS = st.sampled_from(_PIECES.split())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=30) | st.lists(_WORDS, max_size=5).map(" ".join), st.sampled_from(CODES))
def test_any_text_gets_a_couplet_or_a_plain_refusal(topic, lang):
    for job in (ENGINE.rhyme, ENGINE.next_line):
        try:
            assert len(job(topic, Options(lang, seed=0)).items[0].lines) == 2
        except EngineError as error:
            assert str(error).endswith(".")
