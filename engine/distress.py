"""Words of someone who may be in danger get care, and no verse."""

import re

from engine.errors import EngineError, Problem
from engine.lang import Language
from engine.text import fold, words


def refuse_distress(text: str, language: Language) -> None:
    if re.search(language.facts["distress"], fold(" ".join(words(text)))):
        raise EngineError(Problem.DISTRESS, language.facts["care"])
