"""Runs the stages and puts the finished pack in place."""

import hashlib
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from engine.build import words
from engine.build.corpus import Source, find_sources
from engine.build.definitions import definitions
from engine.build.grammar import Counts, count_grammar, save_arcs, save_forms
from engine.build.lexicons import read_lexicon, read_offensive
from engine.build.ngrams import count_ngrams
from engine.build.parsing import parse
from engine.build.rhymes import rhymes
from engine.build.sentences import save_sentences
from engine.build.stages import Stages
from engine.build.thesaurus import thesaurus
from engine.build.tokenised import tokenise
from engine.build.vectors import EPOCHS, train_vectors, vector_table
from engine.errors import EngineError, Problem
from engine.lang import Language
from engine.pack import FORMAT, Pack
from engine.papers.sentences import SENTENCES_FILE

FEWEST_WORDS = 1000

# Each reads the base pack and the corpus folder's lexicons, and saves more files in the pack.
LATER_STAGES: list[Callable[[Pack, Path, Stages], None]] = [definitions, rhymes, thesaurus]


def build_pack(
    corpus: Path, target: Path, language: Language, stages: Stages, sentences: bool = False
) -> Pack:
    if (
        target.exists()
        and not (target / "pack.json").exists()
        and (target.is_file() or any(target.iterdir()))
    ):
        message = f"{target} exists and is not a language pack; choose a new or empty folder."
        raise EngineError(Problem.BAD_FILE, message, path=str(target))
    sources = find_sources(corpus, language)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch, "pack")
        folder.mkdir()
        describe(folder, language)
        _build_base(Pack(folder), corpus, sources, stages)
        for stage in LATER_STAGES:
            stages.report(stage.__name__)
            stage(Pack(folder), corpus, stages)
        if sentences:
            save_sentences(folder, sources, stages)
        describe(folder, language)
        # File by file, so that nothing else in the folder is lost and open maps stay valid.
        target.mkdir(exist_ok=True)
        (target / SENTENCES_FILE).unlink(missing_ok=True)
        for path in folder.iterdir():
            shutil.move(path, target / path.name)
    return Pack(target)


def describe(folder: Path, language: Language) -> None:
    """Write the pack's facts. Its version is a digest of its contents."""
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.name != "pack.json":
            digest.update(path.read_bytes())
    facts = {"format": FORMAT, "lang": language.code, "version": f"{language.code}-{digest.hexdigest()[:8]}"}
    (folder / "pack.json").write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")


def _build_base(pack: Pack, corpus: Path, sources: list[Source], stages: Stages) -> None:
    folder, language = pack.folder, pack.language
    offensive = read_offensive(corpus, language.code)
    texts = [tokenise(source, stages) for source in sources]
    if sum(text.counts.total() for text in texts) < FEWEST_WORDS:
        message = f"{corpus} holds fewer than {FEWEST_WORDS} words of text."
        raise EngineError(Problem.BAD_FILE, message, path=str(corpus))
    chosen = words.choose_words(words.weighted_counts(texts), language)
    index = {word: row for row, word in enumerate(chosen)}
    (folder / "words.txt").write_text("\n".join(chosen), encoding="utf-8")
    np.save(folder / "zipf.npy", words.frequencies(chosen, language))

    names = [text.path.name for text in texts]
    counted = stages.cached("ngrams.npz", (names, chosen), lambda path: count_ngrams(texts, index, path))
    with np.load(counted) as arrays:
        for name in arrays.files:
            np.save(folder / f"{name}.npy", arrays[name])
    trained = stages.cached("vectors.npz", (names, EPOCHS), lambda path: train_vectors(texts, path))
    np.save(folder / "vectors.npy", vector_table(trained, index))

    forms: Counts = Counter()
    arcs: Counts = Counter()
    for source in sources:
        source_forms, source_arcs = count_grammar(parse(source, stages), stages)
        forms.update(source_forms)
        arcs.update({arc: count * min(source.weight, 2) for arc, count in source_arcs.items()})
    lexicon = read_lexicon(corpus)
    save_forms(folder, forms, index, lexicon)
    save_arcs(folder, arcs, index)
    # Judging a word needs its lemma, which the vocabulary reads beside the flags.
    np.save(folder / "flags.npy", np.zeros(len(chosen), np.uint8))
    judged = words.flags(Pack(folder), texts, lexicon, offensive)
    np.save(folder / "flags.npy", judged)
