"""English grammar for the rewriter."""

from engine.lang.en.rewriting.clauses import (
    CLASSES,
    COORDINATORS,
    PATTERNS,
    SET_OFF,
    TO_END,
    TO_FRONT,
    is_finite,
    respell,
    retag,
    role,
)
from engine.lang.en.rewriting.prose import unfronted
from engine.lang.en.rewriting.sites import faintness, mend, sites
from engine.lang.en.rewriting.tenses import last_clause
from engine.lang.en.rewriting.turns import turns

__all__ = [
    "CLASSES",
    "COORDINATORS",
    "PATTERNS",
    "SET_OFF",
    "TO_END",
    "TO_FRONT",
    "faintness",
    "is_finite",
    "last_clause",
    "mend",
    "respell",
    "retag",
    "role",
    "sites",
    "turns",
    "unfronted",
]
