"""New endings from the same words in another order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.pack import Pack
from engine.rewrite.draft import COMMA, Draft, Line, Word, Words, moved, trimmed
from engine.rewrite.exchanges import ENCLOSING, exchanges
from engine.rewrite.grammar import Grammar, grammar

_INNER_CLAUSE, _PAST_A_CLAUSE, _SECOND_MOVE = 0.35, 0.8, 0.3


class Block(NamedTuple):
    role: str
    words: Words


def moves(draft: Draft, pack: Pack) -> Iterator[Draft]:
    line, rules = draft.line, grammar(pack.language)
    for head in line.ancestors(len(line.words) - 1):
        if any(map(rules.is_finite, _verb_group(line, head, pack))) or (head.pos, head.relation) == (
            "VERB",
            "conj",
        ):
            yield from _constituents(draft, head, pack)
    yield from exchanges(draft, rules)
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
    if _joined(blocks) != line.words[start:] or any(word.text in ENCLOSING for word in line.words[start:]):
        return
    verb = next(place for place, block in enumerate(blocks) if block.role == "verb")
    opening = max((place + 1 for place in range(verb) if _is_link(blocks[place])), default=0)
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


def _is_link(block: Block) -> bool:
    return block.role == "link" or block.words[0].pos == "CCONJ"


def _to_front(blocks: Sequence[Block], rules: Grammar) -> Iterator[tuple[list[Block], float]]:
    cost = _SECOND_MOVE * (blocks[0].role in rules.TO_FRONT and blocks[0].role != "subject")
    for cut in range(len(blocks) - 1, max(len(blocks) - 3, 0), -1):
        if (role := blocks[cut].role) not in rules.TO_FRONT:
            return
        cost += rules.TO_FRONT[role]
        # Two nouns before their verb hide which does what.
        cost += _PAST_A_CLAUSE * (
            {role, blocks[0].role} == {"subject", "object"} or role == blocks[0].role == "subject"
        )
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
        cost += _PAST_A_CLAUSE * (block.role == "object" and len(block.words) == 1)
        rest = blocks[place + 1 + (blocks[place + 1].role == "pause") :]
        ending = Block(block.role, (COMMA,) * (block.role == "aside") + moved(trimmed(block.words)))
        yield [*blocks[:place], *rest, ending], cost


def _joined(blocks: Sequence[Block]) -> Words:
    return tuple(word for block in blocks for word in block.words)
