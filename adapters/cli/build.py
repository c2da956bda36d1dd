"""`rhymebot build`: a language pack from a folder of text."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import SetupError


def build(
    corpus: Annotated[Path, typer.Argument(help="A folder of UTF-8 .txt or .txt.xz files.")],
    lang: Annotated[str, typer.Option(help="The language of the text.")],
    out: Annotated[Path, typer.Option(help="The folder for the pack.")],
    keep_sentences: Annotated[
        bool, typer.Option(help="Copy sentences of the text into the pack, for `--engine paper`.")
    ] = False,
) -> None:
    """Make a language pack from a folder of text. Finished stages are cached."""
    try:
        import gensim  # noqa: F401  (missing, it would fail only after the slow first stages)

        from engine.build.builder import build_pack
    except ModuleNotFoundError as error:
        raise SetupError(
            f'Building needs {error.name}: in the checkout, run pip install ".[build]".'
        ) from error
    from engine.build.stages import Stages
    from engine.downloads import cache_folder
    from engine.lang import language

    started = time.monotonic()

    def report(stage: str) -> None:
        print(f"[{time.monotonic() - started:6.0f} s] {stage}", file=sys.stderr, flush=True)

    chosen = language(lang)
    pack = build_pack(
        corpus, out, chosen, Stages(cache_folder() / "stages" / chosen.code, report), keep_sentences
    )
    print(f"Wrote pack {pack.version} to {out}: {len(pack.vocabulary.words):,} words.")
