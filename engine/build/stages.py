"""Stage results kept on disk, so that a second build redoes only what changed."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Stages:
    folder: Path
    report: Callable[[str], None]

    def cached(self, name: str, inputs: object, make: Callable[[Path], None]) -> Path:
        """The file that `make` writes, made again only when `inputs` change."""
        path = self.folder / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}-{name}"
        if not path.exists():
            self.report(name)
            self.folder.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_name(f"unfinished-{path.name}")
            make(unfinished)
            unfinished.replace(path)
        return path
