"""One way to read a request: who and what the couplet names, and where its other phrases come from."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.compose.craft import Noun
from engine.compose.scenes import Source

# Roles that the request itself fills.
TOPIC, WHO, PHRASE, SAID, GREETING = GIVEN_ROLES = ("topic", "who", "phrase", "said", "greeting")
OWN = 0.8  # a phrase or a pair any closer than this is the topic's own
NOBODY = Noun("")
PREDICATES = frozenset({"does", "is", "adj"})


class Given(NamedTuple):
    role: str
    text: str


@dataclass(frozen=True)
class Cast:
    kind: str
    mood: str
    voice: str
    sources: tuple[Source, ...]
    given: tuple[Given, ...]  # every template has to use all of these roles
    noun: Noun = NOBODY
    fidelity: float = 1.0  # how much of the request it keeps
    keywords: tuple[str, ...] = ()
    details: frozenset[str] = frozenset()  # stems of the request that its subject leaves unsaid
    payoffs_only: bool = False  # its second line is one long phrase

    def on_its_own(self) -> "Cast":
        own = tuple(source for source in self.sources if source.closeness > OWN)
        return replace(self, sources=own, payoffs_only=True)
