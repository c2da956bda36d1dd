"""New endings in other words: synonyms, paraphrases, and words that shift to the end."""

from collections.abc import Iterator, Set

from engine.offensive import is_offensive
from engine.pack import Pack
from engine.pack.vocabulary import Flag
from engine.rewrite.draft import NEW, Draft, Words, fresh, spelled
from engine.rewrite.grammar import Site, grammar
from engine.rewrite.thesaurus import thesaurus

_LONGEST_PHRASE = 7
_PART_OF_A_PHRASE = 0.6
_SHIFT, _LATER_SHIFT = 0.75, 0.07


def swaps(draft: Draft, context: Set[str], pack: Pack) -> Iterator[Draft]:
    book, rules = thesaurus(pack.language), grammar(pack.language)
    last = draft.words[-1]
    if last.place == NEW or is_offensive(last.form, pack.language):  # the writer's swearing stays
        return
    sites = [*_phrases(draft), *rules.sites(draft, pack)]
    longest = max((site.key.count(" ") for site in sites if book.knows(site.section, site.key)), default=0)
    for site in sites:
        doubt = site.doubt + _PART_OF_A_PHRASE * (site.key.count(" ") < longest)
        for target, cost in book.synonyms(site.section, site.key, context, pack).items():
            words = site.rebuild(target)
            if words and words[-1].form != last.form and _is_decent(words, pack):
                yield draft.edited(words, "swap", f"{site.key} > {target}", cost + doubt)


def shifts(draft: Draft, pack: Pack) -> Iterator[Draft]:
    """ "I think it works" becomes "it works, I think"."""
    words, book, rules = draft.words, thesaurus(pack.language), grammar(pack.language)
    finite = [word.place for word in words if rules.is_finite(word)]
    for start in range(len(words) - 1):
        opens = not start or words[start - 1].form in (",", *rules.COORDINATORS)
        for end in range(min(start + 4, len(words) - 1), start, -1):
            source = spelled(words[start:end])
            found = [] if words[start].glued or words[end].glued else book.shifts.get(source, [])
            # Across another clause, the words would end up qualifying that one.
            clauses = sum(place >= end for place in finite) - (not any(place < start for place in finite))
            breaks = any(word.form in (",", *rules.COORDINATORS) for word in words[end + 1 :])
            for shift in found:
                if {"^": opens, "$": end == len(words) - 1}.get(shift.where, not _qualifies(draft, end - 1)):
                    doubt = 0.9 * max(clauses - (shift.where == "^"), 0) + 0.5 * breaks
                    doubt += 1.0 * draft.line.is_question + 0.8 * (start > 0 and words[start].pos == "CCONJ")
                    rest = words[end + (words[end].form == "," and opens) :]
                    for place, (stays, ending) in enumerate(shift.targets):
                        if "," in ending and draft.line.after.startswith(":"):
                            continue
                        kept = words[start:end] if stays.strip() == source else fresh(stays)
                        name, cost = f"{source} > {stays}…{ending}", _SHIFT + _LATER_SHIFT * place + doubt
                        yield draft.edited((*words[:start], *kept, *rest, *fresh(ending)), "swap", name, cost)
            if found:
                break


def _qualifies(draft: Draft, place: int) -> bool:
    """Whether a word is no free adverb, but belongs to a phrase: "my only friend", "por ahora"."""
    word, before, after = draft.words[place], draft.words[max(place - 1, 0)], draft.words[place + 1]
    if (
        word.pos == "ADV"
        and after.pos in ("ADP", "SCONJ")
        and word.place in (after.head, after.place - 1)
        and word.head > place
    ):
        return True
    return (
        (word.pos in ("ADJ", "VERB") and word.relation != "intj")
        or before.pos == "DET"
        or (before.pos == "ADP" and word.pos == "ADV" and place > 0 and before.head in (place, word.head))
    )


def _phrases(draft: Draft) -> Iterator[Site]:
    words = draft.words
    for start in range(max(len(words) - _LONGEST_PHRASE, 0), len(words)):
        if not words[start].glued:
            kept = words[:start]
            yield Site("phrase", spelled(words[start:]), lambda text, kept=kept: kept + fresh(text))  # type: ignore[misc]


def _is_decent(words: Words, pack: Pack) -> bool:
    return not any(
        word.place == NEW
        and (is_offensive(word.form, pack.language) or pack.vocabulary.has(word.form, Flag.BARRED))
        for word in words
    )
