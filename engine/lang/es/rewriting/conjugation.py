"""Spanish verbs, both ways. The corpus tells which stems change their vowel."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.lang import language
from engine.pack.vocabulary import Vocabulary
from engine.text import fold

_IRREGULAR: dict[str, dict[str, str]] = language("es").table("rewriting")["verbs"]
_ENDINGS = {
    "present": ("o as a amos áis an", "o es e emos éis en", "o es e imos ís en"),
    "past": ("é aste ó amos asteis aron", *["í iste ió imos isteis ieron"] * 2),
    "imperfect": ("aba abas aba ábamos abais aban", *["ía ías ía íamos íais ían"] * 2),
    "subjunctive": ("e es e emos éis en", *["a as a amos áis an"] * 2),
}
_FUTURES = {"future": "é ás á emos éis án", "conditional": "ía ías ía íamos íais ían"}
_STRESSED_STEM = (0, 1, 2, 5)
_ANY_ENDING = re.compile(
    r"(?:[aei]r(?:é|ás?|emos|án|ía[sn]?|íamos)|[aei]r|[aá]ndo|[iy][eé]ndo|[aií]d[oa]s?|aba[sn]?|ábamos|ía[sn]?|íamos"
    r"|[aií]ste|aron|[iy]eron|(?:a|ie|ye)ra[sn]?|[aeií]mos|[iy]?ó|[éí]s?|ás?|[ae][sn]?|o)$"
)
_ENCLITICS = re.compile(r"(.+?(?:[aeiáéí]r|ndo))((?:me|te|se|nos|os)?(?:me|te|l[aeo]s?)?)$")
_ACUTE = str.maketrans("aei", "áéí")


class Form(NamedTuple):
    lemma: str
    tense: str
    person: int  # 0 to 5; 0 where a tense has none
    enclitics: str = ""

    @property
    def is_finite(self) -> bool:
        return self.tense not in ("infinitive", "gerund", "participle")


def conjugate(form: Form, vocabulary: Vocabulary) -> str:
    word = paradigm(form.lemma, vocabulary)[form.tense][form.person]
    if form.enclitics and form.tense == "gerund":
        word = word[:-4] + word[-4].translate(_ACUTE) + "ndo"
    elif form.enclitics and not re.fullmatch(r"me|te|se|n?os|l[aeo]s?", form.enclitics):
        word = word[:-2] + word[-2].translate(_ACUTE) + "r"
    return word + form.enclitics


@lru_cache(maxsize=1 << 12)
def analyse(word: str, vocabulary: Vocabulary) -> tuple[Form, ...]:
    """The verb forms that a word may be, commonest verb first."""
    split = _ENCLITICS.match(word)
    bare, enclitics = (split[1], split[2]) if split and split[2] else (word, "")
    stems = {_ANY_ENDING.sub("", bare), bare[:-1], bare[:-2]}
    stems |= {
        re.sub(old, new, stem)
        for stem in stems
        for old, new in (("qu$", "c"), ("gu$", "g"), ("c$", "z"), ("zc$", "c"), ("j$", "g"))
    }
    stems |= {
        re.sub(f"{old}(?=[^aeiou]*$)", new, stem)
        for stem in stems
        for old, new in (("ie", "e"), ("ue", "o"), ("i", "e"), ("u", "o"), ("í", "i"))
    }
    lemmas = {stem + ending for stem in stems for ending in ("ar", "er", "ir")}
    lemmas |= {reading.lemma for reading in vocabulary.analyses(bare)} | {
        name.lstrip("-") for name in _IRREGULAR
    }
    lemmas |= {bare[:size] + name[1:] for name in _IRREGULAR if name[0] == "-" for size in range(1, 6)}
    known = sorted(
        (lemma for lemma in lemmas if _is_verb(lemma, vocabulary)), key=vocabulary.index.__getitem__
    )
    return tuple(
        Form(lemma, tense, person, enclitics)
        for lemma in known
        for tense, forms in paradigm(lemma, vocabulary).items()
        for person, form in enumerate(forms)
        if (form == bare or (enclitics and fold(form) == fold(bare)))
    )


def _is_verb(lemma: str, vocabulary: Vocabulary) -> bool:
    readings = vocabulary.analyses(lemma)
    return lemma.endswith(("ar", "er", "ir", "ír")) and (
        any(reading.pos in ("VERB", "AUX") for reading in readings) or (lemma in vocabulary and not readings)
    )


@lru_cache(maxsize=1 << 11)
def paradigm(lemma: str, vocabulary: Vocabulary) -> dict[str, list[str]]:
    stem, kind = lemma[:-2], "aei".index(fold(lemma[-2]))
    odd = _oddities(lemma)
    stressed = _stressed_stem(stem, kind, vocabulary)
    weak = (
        re.sub(r"[eo](?=[^aeiou]*$|gu$)", lambda v: "iu"[v[0] == "o"], stem)
        if kind == 2 and stressed != stem
        else stem
    )

    def regular(tense: str, stems: list[str]) -> list[str]:
        return [
            _join(each, ending, kind)
            for each, ending in zip(stems, _ENDINGS[tense][kind].split(), strict=True)
        ]

    present = regular("present", [stressed if person in _STRESSED_STEM else stem for person in range(6)])
    subjunctive = regular(
        "subjunctive", [stressed if person in _STRESSED_STEM else weak for person in range(6)]
    )
    if "first" in odd:
        present[0] = odd["first"] + "o"
    if fixed := odd.get("subjunctive", odd.get("first")):
        subjunctive = (
            fixed.split() if " " in fixed else [fixed + end for end in _ENDINGS["subjunctive"][1].split()]
        )
    past = regular("past", [stem, stem, weak, stem, stem, weak])
    if strong := odd.get("strong"):
        past = [
            strong + end
            for end in ("e", "iste", "o", "imos", "isteis", "eron" if strong[-1] == "j" else "ieron")
        ]
        past[2] = past[2].replace("hico", "hizo")
    forms = {
        "infinitive": [lemma],
        "present": present,
        "past": past,
        "imperfect": regular("imperfect", [stem] * 6),
    }
    forms |= {tense: odd[tense].split() for tense in forms if tense in odd}
    forms |= {
        tense: [odd.get("future", lemma) + end for end in ends.split()] for tense, ends in _FUTURES.items()
    }
    root = forms["past"][5].removesuffix("ron")
    return forms | {
        "subjunctive": subjunctive,
        "unreal": [
            root + "ra",
            root + "ras",
            root + "ra",
            root[:-1] + root[-1].translate(_ACUTE) + "ramos",
            root + "rais",
            root + "ran",
        ],
        "gerund": [odd.get("gerund") or _join(weak, "iendo" if kind else "ando", kind)],
        "participle": [odd.get("participle") or _join(stem, "ido" if kind else "ado", kind)],
        "order": [odd.get("order") or forms["present"][2]],
        "voseo": [stem + "áéí"[kind] + "s", stem + "áéí"[kind]],
    }


def _oddities(lemma: str) -> dict[str, str]:
    for name, odd in _IRREGULAR.items():
        if lemma == name or (name[0] == "-" and lemma.endswith(name[1:])):
            prefix = lemma.removesuffix(name.lstrip("-"))
            return {part: " ".join(prefix + form for form in forms.split()) for part, forms in odd.items()}
    return {}


def _stressed_stem(stem: str, kind: int, vocabulary: Vocabulary) -> str:
    changes = [("e", "ie"), ("o", "ue"), ("(?<=^j)u", "ue"), ("(?<=qu)i", "ie"), *[("e", "i")] * (kind == 2)]
    stems = [stem, *(re.sub(rf"{old}(?=[^aeiou]+$|gu$)", new, stem) for old, new in changes)]
    stems += [
        re.sub(r"i$", "í", stem),
        re.sub(r"(?<![gq])u$", "ú", stem),
        stem.replace("eun", "eún").replace("ohib", "ohíb"),
    ]
    ending = "e" if kind else "a"
    return max(
        stems,
        key=lambda each: vocabulary.frequency(each + ending + "n") + vocabulary.frequency(each + ending),
    )


def _join(stem: str, ending: str, kind: int) -> str:
    """Spelling keeps a stem's last sound before any vowel."""
    changes: tuple[tuple[str, str], ...]
    if not kind:
        changes = (("c$", "qu"), ("gu$", "gü"), ("g$", "gu"), ("z$", "c")) if ending[0] in "eé" else ()
    elif ending[0] in "aáo":
        changes = (("(?<=[aeou])c$", "zc"), ("(?<!z)c$", "z"), ("g$", "j"), ("gu$", "g"), ("(?<!q)u$", "uy"))
    else:
        changes = (("(?<![gq])u$", "uy"),) if ending in ("e", "es", "en") else ()
        if re.search(r"(?:[aeo]|(?<![gq])u)$", stem):
            ending = re.sub(r"^i(?=[eó])", "y", ending)
            ending = ending if stem[-1] == "u" else re.sub(r"^i", "í", ending)
        elif stem.endswith(("ñ", "ll")):
            ending = re.sub(r"^i(?=[eó])", "", ending)
    for old, new in changes:
        if re.search(old, stem):
            return re.sub(old, new, stem) + ending
    return stem + ending
