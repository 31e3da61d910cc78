"""The entries under Changes, the question's fourth heading."""

from collections.abc import Sequence

from handoff_drift.recall.match.statements import Statement
from handoff_drift.recall.prose.remarks import ProseJudge
from handoff_drift.recall.prose.vocabulary import after_none
from handoff_drift.recall.recital import Comment
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import split_label
from handoff_drift.words.tables.structure import PLACEHOLDERS, Placeholder
from handoff_drift.words.tables.talk import HEDGES, Hedge


def read_divergences(statements: Sequence[Statement], prose: ProseJudge) -> list[Comment]:
    """What follows "None" or the list is talk, and goes to the judge of prose."""
    divergences: list[Comment] = []
    is_over = has_list = False
    for statement in statements:
        text, block = statement.text, statement.block
        is_over = is_over or (has_list and block.after_blank and not block.is_listed)
        has_list = has_list or block.is_listed
        rest = None if statement.items else after_none(_without_role_label(text))
        # "None, except…" is an entry after all.
        if rest is not None and HEDGES.opening(rest) is not Hedge.EXCEPTION:
            is_over = True
            prose.take(rest)
        elif is_over and not block.is_listed:
            prose.take(text)
        elif _is_entry(statement, prose):
            about = statement.items or prose.references.find(text)
            divergences.append(Comment(text, prose.wordings[about[0]].item if about else None))
        else:
            prose.take(text)
    return divergences


def _without_role_label(text: str) -> str:
    label, rest = split_label(text)
    return rest if only_roles(label) else text


def _is_entry(statement: Statement, prose: ProseJudge) -> bool:
    """To name a rule here is to say that it changed, even with no word more."""
    text = statement.text
    if prose.echoes.holds(text):
        return False
    if statement.items or prose.references.singled_out(text) or prose.framing.is_status_by_name(text):
        return True
    # A lone word may be another language's "None", and "None at present" may go on in any words.
    may_be_none = len(text.split()) == 1 or PLACEHOLDERS.opening(text) in (Placeholder.EMPTY, Placeholder.NOTHING)
    if may_be_none and not prose.references.sharing(text) and Hedge.EXCEPTION not in HEDGES.tags(text):
        return False
    return bool(prose.unrecognised(text))
