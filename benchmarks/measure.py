"""Timing, and printing what was timed as Markdown tables."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

TIMES = ("n", "median ms", "95th ms", "worst ms")


@dataclass(frozen=True)
class Run:
    database: Path
    quick: bool
    requests: int | None

    def size(self, quick, full):
        return quick if self.quick else full


@contextmanager
def timed(seconds):
    started = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - started)


def header(*names):
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def spread(seconds):
    if not seconds:
        return [0, "", "", ""]
    figures = np.percentile(seconds, [50, 95, 100]) * 1000
    return [len(seconds), *(f"{ms:.{2 if ms < 10 else 0}f}" for ms in figures)]
