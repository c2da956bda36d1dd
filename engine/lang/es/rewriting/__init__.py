"""Spanish grammar for the rewriter."""

from engine.lang.es.rewriting.clauses import (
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
from engine.lang.es.rewriting.sites import faintness, mend, sites
from engine.lang.es.rewriting.tenses import last_clause
from engine.lang.es.rewriting.turns import turns, unfronted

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
