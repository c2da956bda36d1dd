"""English grammar for the rewriter."""

from engine.lang.en.rewriting.clauses import (
    COORDINATORS,
    SET_OFF,
    TO_END,
    TO_FRONT,
    is_finite,
    respell,
    retag,
    role,
)
from engine.lang.en.rewriting.sites import faintness, mend, sites
from engine.lang.en.rewriting.situation import situation
from engine.lang.en.rewriting.turns import turns

__all__ = [
    "COORDINATORS",
    "SET_OFF",
    "TO_END",
    "TO_FRONT",
    "faintness",
    "is_finite",
    "mend",
    "respell",
    "retag",
    "role",
    "sites",
    "situation",
    "turns",
]
