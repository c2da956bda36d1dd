import pytest

from engine.api import Engine
from engine.build.parsing import Token
from engine.build.sentences import frame
from engine.errors import EngineError, Problem
from engine.pack.vocabulary import Flag
from engine.papers.sentences import SENTENCES_FILE, sentence_sets, written
from engine.results import Options
from engine.text import words

ENGINE = Engine()


def paper(topic, lang, engine=ENGINE, **options):
    return engine.rhyme(topic, Options(lang, seed=3, method="paper", **options)).items


@pytest.mark.parametrize(("topic", "lang"), [("amor", "es"), ("winter", "en")])
def test_fills_two_sentences_with_other_words(topic, lang):
    verses = paper(topic, lang, count=3)
    assert len({verse.lines for verse in verses}) == 3 and verses == paper(topic, lang, count=3)
    for verse in verses:
        for line, original in zip(verse.lines, verse.source.split(" / "), strict=True):
            assert len(set(words(line)) - set(words(original))) >= 2
            assert not any(ENGINE.pack(lang).vocabulary.has(word, Flag.BARRED) for word in words(line))


def test_the_last_word_is_drawn_toward_a_rhyme():
    assert sum(verse.rhyme != "none" for verse in paper("mar", "es", count=10)) >= 3


def test_a_seen_couplet_is_not_given_again():
    [first] = paper("amor", "es")
    assert paper("amor", "es", avoid=frozenset({first.lines}))[0].lines != first.lines


def test_an_unknown_topic_is_refused():
    with pytest.raises(EngineError) as refusal:
        paper("qqxzzk", "es")
    assert refusal.value.problem is Problem.UNKNOWN_TOPIC


@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_shipped_sentences_meet_the_papers_terms(lang):
    assert not (ENGINE.pack(lang).folder / SENTENCES_FILE).exists()
    for sentence in (sentence for group in sentence_sets(ENGINE.pack(lang)) for sentence in group):
        assert 5 <= len(sentence) <= 10 and sum(bool(tag) for _, tag in sentence) >= 3


def tagged(text):
    tags = {"the": "DET", "a": "DET", "sees": "VERB", "today": "ADV", ".": "PUNCT"}
    features = {"NOUN": "Number=Sing", "VERB": "VerbForm=Inf"}
    return [
        Token(word, word, pos, features.get(pos, ""), "", 0)
        for word in text.split()
        for pos in [tags.get(word, "NOUN")]
    ]


def test_an_operators_own_sentences_replace_the_shipped_ones(tmp_path):
    assert frame(tagged("the dog sees a bone today .")) is None
    for path in ENGINE.pack("en").folder.iterdir():
        (tmp_path / path.name).symlink_to(path)
    own = ["the dog sees a bone", "a cook sees the pot"]
    (tmp_path / SENTENCES_FILE).write_text("\n".join(written(frame(tagged(f"{text} ."))) for text in own))
    [verse] = paper("winter", "en", Engine({"en": tmp_path}))
    assert sorted(verse.source.split(" / ")) == sorted(own)
