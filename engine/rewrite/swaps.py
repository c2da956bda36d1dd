"""New endings in other words: synonyms, paraphrases, and words that shift to the end."""

from collections.abc import Iterator, Set
from functools import partial

from engine.offensive import is_offensive
from engine.pack import Pack
from engine.pack.vocabulary import Flag
from engine.rewrite.draft import NEW, Draft, Words, ending_in, fresh, spelled
from engine.rewrite.grammar import Grammar, Site, grammar
from engine.rewrite.thesaurus import thesaurus

_LONGEST_PHRASE, _LONGEST_SHIFT = 7, 4
_PART_OF_A_PHRASE = 0.6
_SHIFT, _LATER_SHIFT, _ECHOING = 0.7, 0.06, 0.55


def swaps(draft: Draft, context: Set[str], pack: Pack) -> Iterator[Draft]:
    book, rules = thesaurus(pack.language), grammar(pack.language)
    last = draft.words[-1]
    if last.place == NEW or is_offensive(last.form, pack.language):  # the writer's swearing stays
        return
    is_figure = draft.words[-2:][0].pos == "NUM" and last.lemma in rules.CLASSES["time_nouns"]
    sites = [*_phrases(draft, rules), *(() if is_figure else rules.sites(draft, pack))]
    longest = max((site.key.count(" ") for site in sites if book.knows(site.section, site.key)), default=0)
    for site in sites:
        doubt = site.doubt + _PART_OF_A_PHRASE * (site.key.count(" ") < longest)
        for target, cost in book.synonyms(site.section, site.key, context, pack).items():
            words = site.rebuild(target)
            if words and words[-1].form != last.form and _is_decent(words, pack):
                yield draft.edited(words, "swap", f"{site.key} > {target}", cost + doubt)


def shifts(draft: Draft, pack: Pack) -> Iterator[Draft]:
    """Words leave their place for the end: "I think it works" becomes "it works, I think"."""
    words, book, rules = draft.words, thesaurus(pack.language), grammar(pack.language)
    for start in range(len(words) - 1):
        ends = range(min(start + _LONGEST_SHIFT, len(words) - 1), start, -1)
        end = next((end for end in ends if spelled(words[start:end]) in book.shifts), None)
        if end is None or words[start].glued or (words[end].glued and not words[end].is_pause):
            continue
        source = spelled(words[start:end])
        opens = not start or words[start - 1].form in (",", *rules.COORDINATORS)
        rest = words[end + (opens and words[end].form == ",") :]
        is_last = end == len(words) - 1
        is_alone = not start or words[start - 1].pos not in ("ADV", "ADJ", "CCONJ", "PUNCT")
        is_denied = any(word.form in rules.CLASSES["negatives"] for word in words[:start])
        fits = {
            "^": opens
            and (any(map(rules.is_finite, rest)) or not any(map(rules.is_finite, words[start:end]))),
            "$": is_last and not is_denied and words[-1].pos in ("ADJ", "ADV", "VERB"),
            "&": is_last and is_alone and words[-1].pos == "NOUN",
            "": not _qualifies(words, end - 1, rules),
        }
        for shift in book.shifts[source]:
            if not fits[shift.where]:
                continue
            if words[end].form == "," and not opens:  # the words already end their clause
                continue
            cost = _SHIFT + _scope_doubt(draft, start, end, shift.where == "^", rules)
            for place, (stays, ending) in enumerate(shift.targets):
                if stays.strip() == source:  # nothing left its place, so this only pads the line
                    name = ending.strip(", ")
                    yield draft.edited(words + fresh(ending), "addition", name, cost + _ECHOING)
                else:
                    order = (*words[:start], *fresh(stays), *rest, *fresh(ending))
                    yield draft.edited(
                        order, "swap", f"{source} > {stays}…{ending}", cost + _LATER_SHIFT * place
                    )


def _scope_doubt(draft: Draft, start: int, end: int, governs_clause: bool, rules: Grammar) -> float:
    """Past another clause, the words would qualify that one."""
    words = draft.words
    own = governs_clause or not any(map(rules.is_finite, words[:start]))
    clauses = max(sum(map(rules.is_finite, words[end:])) - own, 0)
    breaks = any(word.form in (",", *rules.COORDINATORS) for word in words[end + 1 :])
    unjoins = start > 0 and words[start].pos == "CCONJ"
    return 0.9 * clauses + 0.5 * breaks + 0.8 * unjoins + draft.line.is_question


def _qualifies(words: Words, place: int, rules: Grammar) -> bool:
    """Whether a word is no free adverb, but part of a phrase: "my only friend", "por ahora", "después de"."""
    word, before, after = words[place], words[place - 1] if place else None, words[place + 1]
    if word.pos in ("ADJ", "VERB"):
        return word.relation != "intj"
    if word.pos == "ADV" and (after.form in rules.CLASSES["genitive"] or after.pos == "SCONJ"):
        return True
    return before is not None and (
        before.pos == "DET" or ((before.pos, word.pos) == ("ADP", "ADV") and before.head >= place)
    )


def _phrases(draft: Draft, rules: Grammar) -> Iterator[Site]:
    words = draft.words
    for start in range(max(len(words) - _LONGEST_PHRASE, 0), len(words)):
        if not words[start].glued:
            is_graded = start > 0 and words[start - 1].form in rules.CLASSES["degree"]
            yield Site("phrase", spelled(words[start:]), partial(_with_phrase, words[:start], is_graded))


def _with_phrase(kept: Words, is_graded: bool, text: str) -> Words | None:
    """ "So quickly" may become "so fast", but not "so in a rush"."""
    return None if is_graded and " " in text else ending_in(kept, text)


def _is_decent(words: Words, pack: Pack) -> bool:
    return not any(
        word.place == NEW
        and (is_offensive(word.form, pack.language) or pack.vocabulary.has(word.form, Flag.BARRED))
        for word in words
    )
