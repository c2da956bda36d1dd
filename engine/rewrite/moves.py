"""New endings from the same words in another order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.pack import Pack
from engine.rewrite.draft import COMMA, Draft, Line, Word, Words, moved, spelled, trimmed
from engine.rewrite.grammar import Grammar, grammar

_INNER_CLAUSE, _PAST_A_CLAUSE, _SECOND_MOVE = 0.35, 0.8, 0.3
_SHORT_ASIDE = 4  # words


class Block(NamedTuple):
    role: str
    words: Words


def moves(draft: Draft, pack: Pack) -> Iterator[Draft]:
    line, rules = draft.line, grammar(pack.language)
    for head in line.ancestors(len(line.words) - 1):
        if any(rules.is_finite(word) for word in _verb_group(line, head, pack)):
            yield from _constituents(draft, head, pack)
    yield from _conjuncts(draft, rules)
    yield from _segments(draft, rules)
    yield from rules.turns(draft, pack)


def _verb_group(line: Line, head: Word, pack: Pack) -> list[Word]:
    rules = grammar(pack.language)
    return [head, *(word for word in line.children(head.place) if rules.role(line, word, pack) == "verb")]


def _blocks(line: Line, head: Word, pack: Pack) -> list[Block]:
    """A clause's constituents in order. Those of a chained verb ("want to go home") count as its own."""
    blocks = [Block("verb", (head,))]
    for child in line.children(head.place):
        role = "pause" if child.is_pause else grammar(pack.language).role(line, child, pack)
        if role == "chain":
            inner = _blocks(line, child, pack)
            blocks += [Block("verb", block.words) if block.role == "link" else block for block in inner]
        else:
            blocks.append(Block(role, line.words[slice(*line.span(child.place))]))
    return sorted(blocks, key=lambda block: block.words[0].place)


def _constituents(draft: Draft, head: Word, pack: Pack) -> Iterator[Draft]:
    line, rules = draft.line, grammar(pack.language)
    blocks = _blocks(line, head, pack)
    start = blocks[0].words[0].place
    if _joined(blocks) != line.words[start:] or any(word.text in '"“”()«»' for word in line.words[start:]):
        return
    verb = next(place for place, block in enumerate(blocks) if block.role == "verb")
    opening = max((place + 1 for place in range(verb) if blocks[place].role == "link"), default=0)
    opening += blocks[opening].role == "pause"
    prefix, blocks = line.words[:start] + _joined(blocks[:opening]), blocks[opening:]
    doubt = _INNER_CLAUSE * (head.relation not in ("ROOT", "conj"))

    fronted = [] if line.is_question else list(_to_front(blocks, rules))
    ended = list(_to_end(blocks, rules))
    both = [
        (again, cost + more + _SECOND_MOVE)
        for once, cost in fronted[:1]
        for again, more in _to_end(once, rules)
        if not again[-1].words[-1].moved or again[-1].words != trimmed(once[0].words)
    ]
    for order, cost in (*fronted, *ended, *both):
        name = "+".join(block.role for block in order if any(word.moved for word in block.words))
        yield draft.edited(prefix + _joined(order), "move", name, cost + doubt)


def _to_front(blocks: Sequence[Block], rules: Grammar) -> Iterator[tuple[list[Block], float]]:
    cost = _SECOND_MOVE * (blocks[0].role in rules.TO_FRONT and blocks[0].role != "subject")
    for cut in range(len(blocks) - 1, max(len(blocks) - 3, 0), -1):
        if (role := blocks[cut].role) not in rules.TO_FRONT:
            return
        cost += rules.TO_FRONT[role]
        set_off = role in rules.SET_OFF or "," in (blocks[cut].words[0].form, blocks[cut - 1].words[-1].form)
        front = Block("fronted " + role, moved(trimmed(_joined(blocks[cut:]))) + (COMMA,) * set_off)
        yield [front, *blocks[:cut]], cost
        cost += _SECOND_MOVE


def _to_end(blocks: Sequence[Block], rules: Grammar) -> Iterator[tuple[list[Block], float]]:
    verb = next(place for place, block in enumerate(blocks) if block.role == "verb")
    for place, block in enumerate(blocks[:-1]):
        passed = [later for later in blocks[place + 1 :] if later.role != "pause"]
        if block.role not in rules.TO_END or not passed or passed[-1].role == "fixed":
            continue
        cost = rules.TO_END[block.role] + _SECOND_MOVE * (place > verb)
        roles = {later.role for later in passed}
        cost += _PAST_A_CLAUSE * any(
            rules.is_finite(word) for later in passed if later.role != "verb" for word in later.words
        )
        cost += _PAST_A_CLAUSE * (block.role == "subject" and bool(roles & {"object", "argument"}))
        rest = blocks[place + 1 + (blocks[place + 1].role == "pause") :]
        ending = Block(block.role, (COMMA,) * (block.role == "aside") + moved(trimmed(block.words)))
        yield [*blocks[:place], *rest, ending], cost


def _conjuncts(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    """ "Bread and cheese" becomes "cheese and bread"."""
    line, words = draft.line, draft.words
    joint = max((word.place for word in words[1:-1] if word.form in rules.COORDINATORS), default=0)
    last = next((w for w in reversed(line.ancestors(len(words) - 1)) if w.place > joint), None)
    if not joint or last is None or last.relation != "conj" or last.head >= joint:
        return
    first, right = words[last.head], words[joint + 1 :]
    end = joint - (words[joint - 1].form == ",")
    verbs = [word for word in right if rules.is_finite(word)]
    # The left conjunct starts where a word of the right one's opening kind does.
    kinds = _KINDS.get(right[0].pos, (right[0].pos,))
    openings = [w.place for w in words[line.span(first.place)[0] : first.place + 1] if w.pos in kinds]
    if not openings or ((first.pos in _VERBS) != (last.pos in _VERBS) and not verbs):
        return
    start = openings[0] if verbs or right[0].pos in ("DET", "ADP", "PRON") else openings[-1]
    left = words[start:end]
    if not left or bool(verbs) != any(map(rules.is_finite, left)):
        return
    cost = 0.3 + 0.4 * (abs(len(left) - len(right)) > 2)
    if start and words[start - 1].pos in ("DET", "ADJ", "NUM", "NOUN", "ADV"):  # it may qualify only one
        cost += 0.7
    if last.pos in _VERBS or verbs:  # events are told in order
        cost += 1.5 if any("Tense=Past" in word.tag for word in right) else 0.7
    yield draft.edited(
        (*words[:start], *moved(right), *words[end : joint + 1], *moved(left)), "move", "and", cost
    )


_VERBS = ("VERB", "AUX")
_KINDS = {
    **dict.fromkeys(("DET", "PRON", "NUM"), ("DET", "PRON", "NUM", "PROPN")),
    **dict.fromkeys(("NOUN", "PROPN"), ("NOUN", "PROPN")),
    **dict.fromkeys(_VERBS, _VERBS),
}


def _segments(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    """What commas set off changes ends: a name, an interjection, or one of two whole clauses."""
    words = draft.words
    commas = [word.place for word in words if word.form == ","]
    if not commas or any(word.text in '"“”()«»;:' for word in words):
        return
    for cut in dict.fromkeys((commas[0], commas[-1])):
        left, right = words[:cut], words[cut + 1 :]
        if not left or not right or right[0].pos == "CCONJ" or right[0].relation in ("mark", "cc"):
            continue
        opening = left[:1] if left[0].pos == "CCONJ" and len(left) > 1 else ()
        left = left[len(opening) :]
        finite = [any(map(rules.is_finite, part)) for part in (left, right)]
        short = min(left, right, key=len)
        listed = any(w.relation == "conj" and w.head < cut and w.pos not in _VERBS for w in right)
        if listed or spelled(right).startswith(("which", "who", "que ")):
            continue
        if len(short) <= _SHORT_ASIDE and not any(map(rules.is_finite, short)):
            cost = 0.35 if len(short) <= 2 else 0.7
        else:
            cost = 0.9 if all(finite) else 1.2
        cost += 0.5 * (len(commas) > 1)
        parts = (moved(right), left) if short is right else (right, moved(left))
        yield draft.edited((*opening, *parts[0], COMMA, *parts[1]), "move", "comma", cost)


def _joined(blocks: Sequence[Block]) -> Words:
    return tuple(word for block in blocks for word in block.words)
