"""Makes pairs of lines rhyme and keeps their meaning. The parser loads on first use."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.distress import refuse_distress
from engine.results import Options, Rewritten
from engine.rewrite.cleaning import clean_lines

if TYPE_CHECKING:
    from engine.pack import Pack

__all__ = ["clean_lines", "prepare", "rewrite"]


def prepare(pack: "Pack") -> None:
    """Download and load all that a first rewrite would wait for."""
    sample = pack.language.read("sample_pairs.txt").splitlines()[0]
    list(rewrite(pack, clean_lines([sample]), Options()))


def rewrite(pack: "Pack", lines: Sequence[str], options: Options) -> Iterable[Rewritten]:
    """One answer for each pair of clean lines, and one that keeps an odd last line."""
    from engine.rewrite.pairs import rewrite_pair

    for line in lines:
        refuse_distress(line, pack.language)
    for start in range(0, len(lines), 2):
        yield rewrite_pair(pack, tuple(lines[start : start + 2]), options)
