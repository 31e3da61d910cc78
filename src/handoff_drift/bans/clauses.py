"""Cuts a rule's tokens into clauses, each of which can be read alone."""

from collections.abc import Iterator

from handoff_drift.bans.tokens import Mark, Token, Tokens, TokenTag, tags_of
from handoff_drift.words.tables.bans import BanWord

LIMITS: frozenset[TokenTag] = frozenset({BanWord.CONDITION, BanWord.UNLESS, BanWord.EXCEPT})
FOR_EXAMPLE = ("like", "such as", "e g", "including")
_POLITE_OPENINGS = ("can you", "could you", "would you")
_IN_A_LIST = {BanWord.IN, BanWord.OR, BanWord.AND, Mark.COMMA, Mark.STOP}
_ENDS = {Mark.STOP, Mark.DASH, BanWord.NEXT_CLAUSE}
_NAMED = {Mark.PATH, Mark.COMMAND}
_AFTER_A_LIST_ITEM = {Mark.DASH, Mark.COMMA, Mark.STOP, Mark.OPEN}


class RuleClause:
    def __init__(self, tokens: Tokens, is_question: bool = False) -> None:
        self.tokens = tokens
        self.is_question = is_question
        # It stands in brackets.
        self.is_remark = False

    @property
    def may_forbid(self) -> bool:
        """A question does not, and a remark such as "(no install)" only describes."""
        return not self.is_question and not (self.is_remark and any(token.text == "no" for token in self.tokens))


def split_clauses(tokens: Tokens) -> list[RuleClause]:
    """A remark in brackets follows the clause that it interrupts."""
    clauses: list[RuleClause] = []
    current: Tokens = []
    remark: Tokens | None = None
    remarks: Tokens = []
    for at, token in enumerate(_with_polite_orders(tokens)):
        if token.tag is Mark.OPEN and remark is None:
            remark = []
        elif remark is not None and token.tag is Mark.CLOSE:
            if inline := _inline(remark):
                current += inline
            else:
                remarks += [*remark, Token(Mark.STOP)]
            remark = None
        elif remark is not None:
            if token.tag is not Mark.OPEN:
                remark.append(token)
        elif token.tag is Mark.QUESTION or (token.tag in _ENDS and not _goes_on(tokens, at)):
            clauses += [RuleClause(current, token.tag is Mark.QUESTION), *_split_remarks(remarks)]
            current, remarks = [], []
        elif token.tag in _ENDS:
            current.append(Token(Mark.COMMA, token.text, token.start))
        elif token.tag is not Mark.CLOSE:
            current.append(token)
    clauses += [RuleClause(current), *_split_remarks(remarks + (remark or []))]
    return [clause for clause in clauses if clause.tokens]


def _with_polite_orders(tokens: Tokens) -> Iterator[Token]:
    """ "Can you fix it but not push?" ends in a question mark, and is no question."""
    is_order = False
    for token in tokens:
        yield Token(Mark.STOP, token.text, token.start) if is_order and token.tag is Mark.QUESTION else token
        is_order = token.text in _POLITE_OPENINGS or (is_order and token.tag not in (Mark.STOP, Mark.QUESTION))


def _split_remarks(remarks: Tokens) -> list[RuleClause]:
    clauses = split_clauses(remarks) if remarks else []
    for clause in clauses:
        clause.is_remark = True
    return clauses


def _inline(remark: Tokens) -> Tokens:
    """Brackets belong to their clause if they limit it, add to it or name its object: "old code (`legacy/`)"."""
    if not remark or remark[0].tag in LIMITS or remark[0].tag is BanWord.OR:
        return remark
    only_names = all(token.tag in _NAMED | _IN_A_LIST or token.text == "etc" for token in remark)
    if not tags_of(remark) & _NAMED or not (only_names or remark[0].text in FOR_EXAMPLE):
        return []
    inline = [Token(Mark.COLON, "(", remark[0].start)]
    for token in remark:
        if token.tag in _NAMED:
            inline += [token, Token(BanWord.OR)]
    return inline[:-1]


def _goes_on(tokens: Tokens, at: int) -> bool:
    """An exception belongs to what it follows. Nested bullets come joined by dashes, and are a list."""
    following = [token.tag for token in tokens[at + 1 : at + 3]]
    if following[:1] == [BanWord.EXCEPT] or (following[:1] == [BanWord.UNLESS] and tokens[at].tag is not Mark.STOP):
        return True
    is_list_item = bool(following) and following[0] in _NAMED and set(following[1:]) <= _AFTER_A_LIST_ITEM
    return tokens[at].tag is Mark.DASH and is_list_item and at > 0 and tokens[at - 1].tag in _NAMED
