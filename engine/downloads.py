"""Packages fetched from conda-forge on first use, into the user's cache."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from engine.errors import EngineError, Problem
from engine.lang import Language

if TYPE_CHECKING:
    import spacy

PARSER_VERSION = "3.8.0"


def cache_folder() -> Path:
    return Path(os.environ.get("RHYMEBOT_CACHE") or user_cache_path("rhymebot"))


def conda_package(name: str, version: str, keep: Sequence[str] = ()) -> Path:
    """The unpacked package, or only its folders in `keep`.

    It appears only once whole, so an interrupted download leaves nothing.
    """
    target = cache_folder() / f"{name}-{version}"
    if target.is_dir():
        return target
    from rich.console import Console
    from rich.progress import Progress

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=target.parent) as scratch,
            Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress,
            ThreadPoolExecutor(1) as own_loop,  # the caller's thread may already run an event loop
        ):
            progress.add_task(f"Downloading {name}", total=None)
            unpacked = Path(scratch, name)
            own_loop.submit(asyncio.run, _fetch(name, version, unpacked)).result()
            kept = Path(scratch, "kept") if keep else unpacked
            for folder in keep:
                shutil.copytree(unpacked / folder, kept / folder)
            if not target.is_dir():
                kept.rename(target)
    except Exception as error:  # rattler's errors share no base class
        message = f"Could not download {name} from conda-forge ({error}); check the connection and try again."
        raise EngineError(Problem.DOWNLOAD_FAILED, message, name=name) from error
    return target


async def _fetch(name: str, version: str, folder: Path) -> None:
    from rattler import Client, Gateway, Subdir
    from rattler.package_streaming import download_and_extract

    platforms = [Subdir("noarch"), Subdir("linux-64")]  # nltk_data is only data, but is filed under Linux
    found = await Gateway().query(["conda-forge"], platforms, [f"{name} =={version}"], recursive=False)
    record = max((record for records in found for record in records), key=lambda r: r.build_number)
    await download_and_extract(Client(), record.url, folder, record.sha256)


@cache
def parser(language: Language) -> "spacy.language.Language":
    import spacy

    package = conda_package(f"spacy-model-{language.facts['parser']}", PARSER_VERSION)
    return spacy.load(next(package.rglob("config.cfg")).parent, exclude=["ner", "senter"])
