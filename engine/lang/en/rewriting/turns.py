"""English constructions that say the same with another word last."""

from collections.abc import Iterator

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.lang.en.rewriting.inversions import OWNERS, afterthought, inversions
from engine.lang.en.rewriting.prose import prose_orders
from engine.lang.en.rewriting.verbs import inflect
from engine.pack import Pack
from engine.rewrite.draft import Draft, Word, fresh, moved


def turns(draft: Draft, pack: Pack) -> Iterator[Draft]:
    line, last = draft.line, draft.words[-1]
    yield from _particle(draft)
    yield from prose_orders(draft)
    yield from afterthought(draft)
    yield from _without_ing(draft)
    yield from _direction_first(draft)
    if last.pos == "NOUN":
        yield from _adjective_last(draft, pack)
        yield from _owner_last(draft)
        yield from _genitive(draft)
    for word in line.ancestors(last.place):
        verb = line.words[word.head]
        if line.span(word.place)[1] == len(line.words) and verb.place < word.place:
            if word.relation == "dobj":
                yield from _receiver_last(draft, verb, word)
            if not line.is_question:
                yield from inversions(draft, verb, word)


def _particle(draft: Draft) -> Iterator[Draft]:
    """ "Turn off the light" and "turn the light off"."""
    line, words = draft.line, draft.words
    for particle in (word for word in words if word.relation == "prt"):
        thing = next((word for word in line.children(particle.head) if word.relation == "dobj"), None)
        if thing is None or thing.pos == "PRON":
            continue
        start, end = line.span(thing.place)
        if (start, end) == (particle.place + 1, len(words)) and end - start <= 4:
            yield draft.edited(
                (*words[: start - 1], *words[start:], *moved([particle])), "move", "particle", 0.3
            )
        elif particle.place == end == len(words) - 1:
            yield draft.edited(
                (*words[:start], *moved([particle]), *words[start:end]), "move", "particle", 0.3
            )


def _without_ing(draft: Draft) -> Iterator[Draft]:
    """Few words rhyme with "-ing": "started crying" becomes "started to cry", "is shining" "shines"."""
    words, last = draft.words, draft.words[-1]
    if tag(last) != "VBG" or len(words) < 3:
        return
    place = len(words) - 2 - (words[-2].pos == "ADV" and words[-2].form not in CLASSES["negatives"])
    helper, between = words[place], words[place + 1 : -1]
    if helper.lemma in CLASSES["take_infinitive"] and not between:
        kept, form, cost = words[:-1] + fresh("to"), "VB", 0.7 if helper.lemma == "go" else 0.3
    elif helper.lemma == "be" and is_finite(helper) and not draft.line.is_question:
        kept, form, cost = words[:place] + between, tag(helper), 0.7
    else:
        return
    text = inflect(last.lemma, form)
    yield draft.edited(
        (*kept, last._replace(text=text, form=text, tag=form, moved=True)), "swap", "-ing", cost
    )


def _direction_first(draft: Draft) -> Iterator[Draft]:
    """The verse order of "down to the pond they go"."""
    words = draft.words
    for verb in words[1:-1]:
        subject, way = words[verb.place - 1], words[verb.place + 1 :]
        is_directed = way[0].form in CLASSES["directions"] and verb.lemma in CLASSES["going"]
        if (
            is_directed
            and subject.pos == "PRON"
            and is_finite(verb)
            and not any(w.pos in ("VERB", "AUX", "PUNCT") for w in way)
        ):
            yield draft.edited(
                (*words[: subject.place], *moved(way), subject, verb), "move", "direction", 0.6
            )


def _receiver_last(draft: Draft, verb: Word, thing: Word) -> Iterator[Draft]:
    """ "Gave me a book" becomes "gave a book to me"."""
    words, start = draft.words, draft.line.span(thing.place)[0]
    receiver = words[verb.place + 1 : start]
    link = "to" if verb.lemma in CLASSES["giving"] else "for" if verb.lemma in CLASSES["providing"] else ""
    if link and any(word.relation == "dative" and word.pos != "ADP" for word in receiver):
        order = (*words[: verb.place + 1], *words[start:], *fresh(link), *moved(receiver))
        yield draft.edited(order, "move", "receiver", 0.45)


def _adjective_last(draft: Draft, pack: Pack) -> Iterator[Draft]:
    """ "A cold night" becomes "a night that's cold"."""
    words, noun = draft.words, draft.words[-1]
    if (
        len(words) < 3
        or tag(adjective := words[-2]) != "JJ"
        or words[-3].pos in ("ADV", "ADJ", "PUNCT", "CCONJ")
    ):
        return
    # Only an adjective that is often said of something: not "main", "last" or "whole".
    (said,) = pack.ngrams.log_probs([["it", "is", "so", adjective.form, "."]])
    if said[3:].sum() - pack.ngrams.unigram_log_probs([adjective.form])[0] < -1.5 or adjective.form in (
        "much",
        "many",
        "little",
        "few",
        "long",
        "good",
    ):
        return
    is_past = any(tag(word) == "VBD" for word in words)
    link = (("that's", "that was"), ("that are", "that were"))[tag(noun) == "NNS"][is_past]
    is_definite = words[-3].form == "the" or tag(words[-3]) in ("PRP$", "POS")
    for text, cost in (("so", 1.15), (link, 1.0 + 0.7 * is_definite)):
        yield draft.edited((*words[:-2], noun, *fresh(text), *moved([adjective])), "move", "adjective", cost)


def _owner_last(draft: Draft) -> Iterator[Draft]:
    """ "My old car" becomes "this old car of mine"."""
    words, noun = draft.words, draft.words[-1]
    owner = words[draft.line.span(noun.place)[0]]
    if (
        owner.form in OWNERS
        and owner.head == noun.place
        and not any(w.form in ("own", "whole", "best") for w in words[owner.place :])
    ):
        pointer = (("that", "this"), ("those", "these"))[tag(noun) == "NNS"][owner.form in ("my", "our")]
        order = (
            *words[: owner.place],
            *fresh(pointer),
            *words[owner.place + 1 :],
            *fresh(f"of {OWNERS[owner.form]}"),
        )
        yield draft.edited(order, "move", "owner", 1.35)


def _genitive(draft: Draft) -> Iterator[Draft]:
    """ "The sound of your voice" becomes "your voice's sound"."""
    words, owner = draft.words, draft.words[-1]
    start = draft.line.span(owner.place)[0]
    is_short = start == len(words) - 2 >= 3 and words[start].form in ("the", *OWNERS) and tag(owner) == "NN"
    if is_short and (words[start - 3].form, words[start - 1].form) == ("the", "of"):
        thing = words[start - 2]
        if thing.pos == "NOUN" and thing.form not in ("rest", "middle", "kind", "top", "back", "front"):
            mark = Word("'s", "'s", glued=True)
            yield draft.edited(
                (*words[: start - 3], *words[start:], mark, *moved([thing])), "move", "of", 1.0
            )
