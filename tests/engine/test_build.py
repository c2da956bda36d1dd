import random

import numpy as np
import pytest

from engine.api import Engine
from engine.build.builder import build_pack
from engine.build.stages import Stages
from engine.errors import EngineError, Problem
from engine.lang import language
from engine.pack import SHIPPED, Pack
from engine.pack.vocabulary import Flag
from engine.results import Options

SPANISH = language("es")


def write_corpus(folder, encoding="utf-8", newline="\n"):
    rng = random.Random(0)
    subjects = ["El gato negro", "La niña", "Un perro viejo", "Tom"]
    deeds = ["come pan con Tom", "bebe leche fría", "fué á la casa", "mira la berenjena"]
    folder.mkdir()
    lines = [f"{rng.choice(subjects)} {rng.choice(deeds)}." for _ in range(300)]
    (folder / "tales.txt").write_text("\n".join(lines), encoding=encoding, newline=newline)
    table = "language\tword\nes\tberenjena\nen\tpan\n"
    (folder / "offensive-words.tsv").write_text(table, encoding=encoding, newline=newline)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("build")
    corpus = write_corpus(root / "corpus", encoding="utf-8-sig", newline="\r\n")
    reported = []
    stages = Stages(root / "stages", reported.append)
    return build_pack(corpus, root / "pack", SPANISH, stages), corpus, stages, reported


def test_the_pack_holds_the_corpus_figures(built):
    pack = built[0]
    assert pack.arcs.count("beber", "obj", "leche") > 20
    assert pack.vocabulary.lemma("bebe") == "beber"
    seen, unseen = pack.ngrams.log_probs([["bebe", "leche", "fría"], ["leche", "bebe", "fría"]])
    assert seen.sum() > unseen.sum() + 5
    assert pack.ngrams.log_probs([["fue", "a", "la", "casa"]])[0][1:].min() > -1  # old spellings are mended
    assert pack.vectors.of(["gato"]).any()


def test_probabilities_sum_to_one(built):
    pack = built[0]
    logs = pack.ngrams.log_probs([["el", "gato", word] for word in pack.vocabulary.words])
    assert np.exp([row[-1] for row in logs]).sum() == pytest.approx(1, abs=0.06)


def test_names_and_listed_words_are_never_open(built):
    vocabulary = built[0].vocabulary
    assert vocabulary.has("tom", Flag.NAME)
    assert vocabulary.has("berenjena", Flag.BARRED)
    assert vocabulary.has("pan", Flag.OPEN)
    assert not vocabulary.has("tom", Flag.OPEN) and not vocabulary.has("berenjena", Flag.OPEN)


def test_the_engine_composes_with_it(built):
    answer = Engine({"es": built[0].folder}).rhyme("gato", Options("es", seed=1))
    assert answer.pack_version == built[0].version
    assert "gato" in " ".join(answer.items[0].lines)


def test_a_second_build_reuses_its_stages(built):
    pack, corpus, stages, reported = built
    assert any(name.startswith("parse") for name in reported)
    reported.clear()
    assert build_pack(corpus, pack.folder, SPANISH, stages).version == pack.version
    assert not any(name.startswith(("parse", "count", "vectors", "ngrams")) for name in reported)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no .txt"),
        ({"a.txt": b"muy poco texto"}, "fewer than"),
        ({"a.txt": "año".encode("cp1252")}, "UTF-8"),
    ],
)
def test_a_bad_corpus_is_named(tmp_path, files, cause):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(EngineError, match=cause):
        build_pack(tmp_path, tmp_path / "pack", SPANISH, Stages(tmp_path / "stages", lambda name: None))
    assert not (tmp_path / "pack").exists()


def test_a_folder_of_other_files_is_not_written_over(tmp_path):
    corpus = write_corpus(tmp_path / "corpus")
    with pytest.raises(EngineError, match="not a language pack"):
        build_pack(corpus, corpus, SPANISH, Stages(tmp_path / "stages", lambda name: None))


def test_a_pack_of_another_format_is_refused(tmp_path):
    (tmp_path / "pack.json").write_text('{"format": 99, "lang": "es", "version": "x"}')
    with pytest.raises(EngineError, match="format 99") as raised:
        Pack(tmp_path)
    assert raised.value.problem is Problem.BAD_FILE


@pytest.mark.parametrize("lang", ["es", "en"])
def test_shipped_packs_are_small_and_hold_no_pickle(lang):
    files = list((SHIPPED / lang).iterdir())
    assert sum(path.stat().st_size for path in files) <= 45_000_000
    assert max(path.stat().st_size for path in files) <= 25_000_000
    assert all(np.load(path, mmap_mode="r").dtype != object for path in files if path.suffix == ".npy")
