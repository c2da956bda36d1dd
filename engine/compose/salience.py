"""Which of a phrase's words it is most about."""

import math
from functools import lru_cache

from engine.compose.matching import Match
from engine.compose.request import NOUNS, Request

# What marks a match as a phrase's subject. "remote" is a late place in its scene's list, and "support"
# is the phrase's other words turning up in that scene.
_WEIGHTS = {
    "sorrow": 5.0,
    "leads": 1.3,
    "topic": 0.9,
    "noun": 0.7,
    "phrase": 0.5,
    "setting": -2.0,
    "where": -0.8,
    "rarity": 0.4,
    "remote": -0.05,
    "support": 0.4,
}


@lru_cache(maxsize=4)  # every cast of a request asks
def subjects(request: Request) -> list[Match]:
    """The request's matches, the likeliest subject first."""
    return sorted(request.matches, key=lambda match: -_salience(request, match))


def _salience(request: Request, match: Match) -> float:
    if match.situation:
        return math.inf
    own, topics = request.said[match.start : match.end], [e for e in match.entries if e.is_topic]
    others = [request.said[place][:5] for place in request.content if place not in match.places]
    before = [word for word in request.said[: match.start] if word not in request.lists["determiners"]][-1:]
    doing = match.start == 0 and any(e.scene.kind in ("activity", "feeling") for e in topics)
    leads = doing if request.shape == "activity" else request.shape == "noun" and request.head in match.places
    signs = {
        "sorrow": request.mood == "sad" and any(e.scene.mood == "sad" for e in match.entries),
        "leads": leads,
        "topic": bool(topics),
        "noun": leads or len(own) > 1 or request.part_of_speech(match.start) in NOUNS,
        "phrase": len(own) > 1,
        "setting": len(own) == 1 and request.is_setting(match.start),
        "where": not request.lists["placing"].isdisjoint(before),
        "rarity": min(2.5, 6 - min(map(request.pack.vocabulary.frequency, own))),
        "remote": min(12, *(entry.place for entry in topics or match.entries)),
        "support": min(2, max(sum(f" {w}" in e.scene.body for w in others) for e in match.entries)),
    }
    return sum(_WEIGHTS[sign] * value for sign, value in signs.items())
