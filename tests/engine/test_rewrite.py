import subprocess
import sys
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.lang import CODES, language
from engine.offensive import is_offensive
from engine.results import Options, Rhyme
from engine.rewrite import clean_lines
from engine.text import words

ENGINE = Engine()


def answer(pair, lang="en", **options):
    return ENGINE.rewrite([pair], Options(lang=lang, **options)).items[0]


def results(pair, lang="en", **options):
    return [" / ".join(verse.lines) for verse in answer(pair, lang, **options).alternatives]


@pytest.fixture(scope="module", params=CODES)
def samples(request):
    code = request.param
    return code, [ENGINE.rewrite(pair, Options(lang=code)).items[0] for pair in ENGINE.sample_pairs(code)]


@pytest.mark.parametrize(
    "pasted",
    [
        ["él canta", "it's two"],
        ["\ufeffél canta\r\n\r\nit's two\r\n"],
        [unicodedata.normalize("NFD", "él canta / it's two")],
        ["- él canta", "• it's two"],
        ["1. él canta\n2) it's two"],
        ["> él canta\n---\n> it's two"],
        ["“él canta”", "'it's two'"],
        ['"él canta\nit\'s two"'],
        ["«él canta / it's two»"],
    ],
)
def test_pasted_text_is_reduced_to_its_lines(pasted):
    assert clean_lines(pasted) == ["él canta", "it's two"]


def test_quotes_and_slashes_inside_lines_stay():
    lines = ['"Go," she said, "now"', "yes / no"]
    assert clean_lines(lines) == lines


@pytest.mark.parametrize(
    ("pasted", "problem"),
    [
        ([" \n", "..."], Problem.EMPTY),
        (["only one"], Problem.NEEDS_TWO_LINES),
        (["a line"] * 17, Problem.TOO_MANY_LINES),
        (["a" * 201, "short"], Problem.TOO_LONG),
    ],
)
def test_refusals(pasted, problem):
    with pytest.raises(EngineError) as refusal:
        clean_lines(pasted)
    assert refusal.value.problem is problem


def test_importing_loads_no_model():
    code = "import sys, engine.rewrite; sys.exit(bool({'spacy', 'numpy', 'lemminflect'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("lang", "pair", "first"),
    [
        ("en", "She ran a mile / and gave me a grin", "She ran a mile / and gave me a smile"),
        ("en", "We didn't go far / in an automobile", "We didn't go far / in a car"),
        ("en", "I sat and tried, / and then I wept.", "I sat and tried, / and then I cried."),
        ("en", "I like the park. / After dark we go home.", "I like the park. / We go home after dark."),
        ("en", "Hear me, please / I want cheese and bread", "Hear me, please / I want bread and cheese"),
        ("en", "I heard a cough / so turn off the radio", "I heard a cough / so turn the radio off"),
        ("en", "It starts at noon / I'll be there before long", "It starts at noon / I'll be there soon"),
        ("en", "We took the car / the shop wasn't near", "We took the car / the shop was far"),
        ("en", "The ship has sailed / and I didn't pass", "The ship has sailed / and I failed"),
        ("en", "It took an hour / A blossom she picked", "It took an hour / She picked a flower"),
        ("en", "It feels so good / on the wooden bridge", "It feels so good / on the bridge made of wood"),
        ("en", "The seat is wide / make up your mind", "The seat is wide / decide"),
        ("es", "Vive en Granada / de nada se asusta nunca", "Vive en Granada / no se asusta nunca de nada"),
        ("es", "Parecía el mar / sin parar llovió ayer", "Parecía el mar / llovió ayer sin parar"),
        ("es", "Traigo la merienda / para este hogar", "Traigo la merienda / para esta vivienda"),
        ("es", "Tejió una telaraña / camino del monte", "Tejió una telaraña / camino de la montaña"),
        ("es", "Son muy atentas / y están felices", "Son muy atentas / y están contentas"),
        ("es", "Yo solo te miro / y luego me marcho", "Yo solo te miro / y luego me retiro"),
        ("es", "Qué mala suerte / no te puedo ver", "Qué mala suerte / no puedo verte"),
        ("es", "Mira la luna / En la cuna duerme el niño", "Mira la luna / Duerme el niño en la cuna"),
    ],
)
def test_each_kind_of_edit(lang, pair, first):
    assert results(pair, lang)[0] == first


def test_changed_words_are_marked():
    verse = answer("She ran a mile / and gave me a grin!").alternatives[0]
    marked = [
        [line[start:end] for start, end in spans]
        for line, spans in zip(verse.lines, verse.marks, strict=True)
    ]
    assert (marked, verse.rhyme) == ([[], ["smile"]], Rhyme.PERFECT)


@pytest.mark.parametrize(
    ("pair", "first"),
    [
        ("SHE RAN A MILE / AND GAVE ME A GRIN!!", "SHE RAN A MILE / AND GAVE ME A SMILE!!"),
        ("she ran a damn mile 😅 / and gave me a grin :)", "she ran a damn mile 😅 / and gave me a smile :)"),
        ("Wow. Ann ran a mile… / I’ve got a grin <@12>", "Wow. Ann ran a mile… / I’ve got a smile <@12>"),
        ("I like the park. / After dark Ann goes home.", "I like the park. / Ann goes home after dark."),
    ],
)
def test_the_writers_style_survives(pair, first):
    assert results(pair)[0] == first


def test_missing_accents_change_nothing_else():
    assert results("se paro mi corazon / al oir esa melodia", "es")[0] == (
        "se paro mi corazon / al oir esa canción"
    )


def test_lines_that_rhyme_are_told_so():
    found = answer("I saw a cat / it wore a hat")
    assert (found.original_rhyme, found.alternatives, found.word_rhymes) == (Rhyme.PERFECT, (), {})


def test_a_near_rhyme_is_named_and_offered_full_ones():
    found = answer("El gato sube al tejado / y vuelve bastante exhausto", "es")
    assert found.original_rhyme is Rhyme.ASSONANT
    assert {verse.rhyme for verse in found.alternatives} == {Rhyme.CONSONANT}


def test_without_a_faithful_rewrite_the_last_words_get_rhymes():
    found = answer("Rudolph / Hodgepodge")
    assert not found.alternatives
    assert "lodge" in found.word_rhymes["hodgepodge"]


def test_lines_are_taken_in_pairs_and_an_odd_one_is_kept():
    items = ENGINE.rewrite(["She ran a mile", "and gave me a grin", "The end"], Options(lang="en")).items
    assert [item.original for item in items] == [("She ran a mile", "and gave me a grin"), ("The end",)]


def test_results_to_avoid_are_not_given_again():
    pair = "It starts at noon / and we are going out today"
    first, second = answer(pair, count=2).alternatives
    again = answer(pair, avoid=frozenset({first.lines})).alternatives
    assert again[0] == second


def test_every_result_rhymes_differs_and_keeps_what_matters(samples):
    code, items = samples
    for item in items:
        said = Counter(words(" ".join(item.original)))
        names = {word for line in item.original for word in line.split()[1:-1] if word.istitle()}
        assert len({verse.lines for verse in item.alternatives}) == len(item.alternatives) <= 5
        for verse in item.alternatives:
            text = " ".join(verse.lines)
            assert ENGINE.scan(verse.lines, Options(lang=code)).items[1].rhyme is verse.rhyme, text
            assert verse.rhyme is not Rhyme.NONE
            assert all(name.strip(",") in text for name in names), text
            assert not any(is_offensive(word, language(code)) for word in Counter(words(text)) - said)
    assert sum(bool(item.alternatives) for item in items) > 0.9 * len(items)


def test_threads_get_the_same_answers(samples):
    code, items = samples
    with ThreadPoolExecutor(4) as pool:
        again = pool.map(lambda item: ENGINE.rewrite(item.original, Options(lang=code)).items[0], items[:12])
    assert list(again) == items[:12]


PIECES = (
    "the I not and , . ? ¿ ( \" 's - 7 😀 que de se la y Ann dog ran casa muy vamos ß İ @x http://a.b {my}"
)
LINES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=9).map(" ".join) | st.text(max_size=30)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(LINES, LINES, st.sampled_from(CODES), st.sampled_from(["default", "paper"]))
def test_any_text_gets_an_answer_or_a_refusal(first, second, code, method):
    try:
        items = ENGINE.rewrite([first, second], Options(lang=code, method=method)).items
    except EngineError as refusal:
        assert refusal.problem in (Problem.EMPTY, Problem.NEEDS_TWO_LINES)
        return
    for verse in (verse for item in items for verse in item.alternatives):
        for line, spans in zip(verse.lines, verse.marks, strict=True):
            assert all(0 <= start < end <= len(line) for start, end in spans)


def test_crhyme_prefers_a_substitution_that_moves_nothing():
    assert results("I looked up at a star / and got into my automobile", method="paper")[0] == (
        "I looked up at a star / and got into my car"
    )


def test_crhyme_swaps_each_node_with_its_parents_last_child():
    found = results("the cat ate fish / she wore a hat", method="paper", count=50)
    assert "fish ate the cat / she wore a hat" in found


def test_an_addition_stays_outside_a_quotation():
    found = results('It rained again / so she said "bring an umbrella"')
    assert found
    assert all('"bring an umbrella"' in result for result in found if "umbrella" in result)


def test_a_new_adjective_takes_the_speakers_gender():
    found = results("Estoy cansada de tanta tormenta / pero contigo estoy feliz", "es")
    assert found[0].endswith("estoy contenta")


def test_a_noun_keeps_its_gender_when_a_pronoun_recalls_it():
    found = results("Me prestaron una vivienda / y la cuido sin parar", "es")
    assert not any("un hogar" in result for result in found)


@pytest.mark.parametrize(
    ("pair", "broken"),
    [
        ("I'm in no hush / it went by so quickly", "so in a"),
        ("We sat so still / On the hill stands a house", "Stands a house"),
        ("I have a cake / It will take about a month", "month it will take"),
        ("We wanted more / as the shops pull down their shutters", "shutters as the"),
        ("It rang today / I heard none of them", "None of them, "),
        ("Enjoy your lunch / The staff will thank you", "will thanks"),
        ("I shook the leaves / it will rain, I think", ", i "),
    ],
)
def test_an_edit_leaves_the_grammar_whole(pair, broken):
    assert not any(broken in result for result in results(pair, count=20))


def test_only_one_line_is_ever_padded(samples):
    for verse in (verse for item in samples[1] for verse in item.alternatives):
        kinds = [edit.partition(":")[0] for edit in verse.source.split("; ")]
        assert sum(kind in ("addition", "reaction", "aside") for kind in kinds) <= 1
