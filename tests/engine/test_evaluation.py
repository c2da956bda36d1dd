from pathlib import Path

import pytest
from typer.testing import CliRunner

from adapters.cli.evaluate import app
from engine.api import Engine
from engine.errors import EngineError
from engine.evaluation.couplets import fault
from engine.evaluation.figures import measure
from engine.evaluation.tables import load, wilson

ENGINE = Engine()
SHARED = Path(__file__).parents[3] / "shared"


def table(path, *rows):
    path.write_text("\n".join(row.replace("|", "\t") for row in rows), encoding="utf-8")
    return path


def figures(path):
    return {figure.name: figure.value for figure in measure(ENGINE, load(path))}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_counts_right_and_wrong_labels(tmp_path):
    rows = (
        "poem|text|syllables|stress",
        "p|se va la niña a cantar|8|-+-+--+-",
        "p|la luna sale del mar|8|+++++++-",
    )
    found = figures(table(tmp_path / "metre-es.tsv", *rows))
    assert (found["syllable count"], found["stress pattern"]) == (1, 0.5)


def test_scores_a_scheme_by_its_pairs(tmp_path):
    rows = ("poem|text|rhyme_group", "p|day|1", "p|way|1", "p|dog|2", "p|tree|2")
    assert figures(table(tmp_path / "en.tsv", *rows))["F1 of rhyme pairs"] == pytest.approx(2 / 3)


def test_a_merger_has_to_make_the_difference(tmp_path):
    rows = ("a|b|expected", "taza|masa|consonant-seseo", "pasa|masa|consonant-seseo")
    assert "missed: pasa/masa" in run("figures", table(tmp_path / "rhymes-es.tsv", *rows))


@pytest.mark.parametrize(
    ("lang", "couplet", "broken"),
    [
        ("es", "La luna duerme en el mar / y no quiere despertar.", ""),
        ("es", "La luna duerme en el mar / y no se quiere dormir.", "no full rhyme"),
        ("es", "La luna quiere cantar / y no quiere despertar.", "facile rhyme"),
        ("es", "La luna en el mar / ya no quiere despertar.", "length"),
        ("es", "la luna duerme en el mar / y no quiere despertar", "punctuation"),
        ("en", "The moon is sleeping on the sea / and will not say a word to me.", ""),
        ("en", "Silver water, sleepy river, / every willow starts to shiver.", "rhythm"),
    ],
)
def test_names_the_rule_that_a_couplet_breaks(lang, couplet, broken):
    assert fault(couplet.split(" / "), ENGINE.pack(lang)) == broken


def test_wilson_interval():
    assert wilson(0.8, 100) == pytest.approx((0.711, 0.867), abs=0.001)


@pytest.fixture
def judging(tmp_path):
    topics = table(tmp_path / "topics-es.tsv", "kind|topic", "poetic|amor", "odd|=luna", "odd|qqxzzk")
    run("sheet", topics, "--out", tmp_path, "--engine", "default", "--engine", "paper", "--alternatives", 2)
    return tmp_path


def test_a_sheet_is_blind_and_its_marks_come_back_by_engine(judging):
    sheet = (judging / "sheet.tsv").read_text(encoding="utf-8")
    assert "paper" not in sheet and "\t=" not in sheet and len(sheet.splitlines()) == 7
    key = [row for row in load(judging / "key.tsv").rows if row["result"]]
    marks = (f"{row['id']}|{4 if row['engine'] == 'default' else 1}" for row in key)
    report = run("marks", judging / "key.tsv", table(judging / "marks.tsv", "id|mark", *marks))
    lines = [" ".join(line.split()) for line in report.splitlines()]
    for counts in ("default 3 1 0 0 0 2 ", "default (results 2 to 5) 2 0 0 0 0 2 ", "paper odd 2 1 1 0 0 0 "):
        assert any(line.startswith(f"es topic {counts}") for line in lines)


def test_bad_marks_are_refused_and_a_sheet_is_never_overwritten(judging):
    for rows, cause in ((["1|3"], "5 results have no mark"), (["1|7"], "0 to 4"), (["99|3"], "no id")):
        with pytest.raises(EngineError, match=cause):
            run("marks", judging / "key.tsv", table(judging / "marks.tsv", "id|mark", *rows))
    with pytest.raises(EngineError, match="exists"):
        run("sheet", judging / "topics-es.tsv", "--out", judging)


def test_a_broken_cell_or_an_unknown_label_is_refused(tmp_path):
    for rows, cause in ((['"sunny', 'day"|way|perfect'], "line break"), (["day|way|perfet"], "not a kind")):
        with pytest.raises(EngineError, match=cause):
            figures(table(tmp_path / "rhymes-en.tsv", "a|b|expected", "sea|me|perfect", *rows))


def test_a_table_of_another_kind_is_refused(tmp_path):
    with pytest.raises(EngineError, match="columns"):
        figures(table(tmp_path / "other.tsv", "a;b;expected", "day;way;perfect"))


@pytest.mark.skipif(not SHARED.is_dir(), reason="the labelled data is not beside the checkout")
@pytest.mark.parametrize(
    ("name", "figure", "least"),
    [
        ("gold/es-metre-sonnets.tsv", "stress pattern", 0.96),
        ("gold/es-metre-modernist.tsv", "syllable count", 0.983),
        ("gold/en-chicago-rhyme.tsv", "F1 of rhyme pairs", 0.94),
        ("eval/rhymes-es.tsv", "exact kind of rhyme", 0.95),
        ("eval/rhymes-en.tsv", "exact kind of rhyme", 0.95),
        ("eval/reported.tsv", "right answers", 1),
    ],
)
def test_keeps_its_published_accuracy(name, figure, least):
    assert figures(SHARED / name)[figure] >= least
