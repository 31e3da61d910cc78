"""What "it" means in "do not edit it": the paths or the command that the rule has just been speaking of."""

from handoff_drift.bans.ban import Force
from handoff_drift.bans.clauses import RuleClause
from handoff_drift.bans.orders import DEEDS, JOINTS, RUNS, VERBS, Order
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.prohibitions import MARKERS
from handoff_drift.bans.targets import HARMLESS, Target, read_target
from handoff_drift.bans.tokens import Mark, Token, Tokens, index_of, tags_of
from handoff_drift.words.tables.bans import BanWord, Deed

_ENDS_THE_SUBJECT = VERBS | {BanWord.COPULA, BanWord.FROM, BanWord.WITH}


_FARTHEST = 3


def topic_at(clauses: list[RuleClause], at: int) -> Target | None:
    """The paths that are the subject of this clause or, failing that, of one shortly before it."""
    for earlier in range(at, max(at - _FARTHEST, 0) - 1, -1):
        if topic := _topic_of(clauses[earlier].tokens):
            # In "`a.py` has a handler (unchanged)" the remark may be about the words before it.
            is_far = clauses[at].is_remark and clauses[earlier].tokens[-1].tag not in HARMLESS | {Mark.PATH}
            return topic if earlier == 0 and not (is_far and earlier < at) else Target(topic.paths, Force.GUARDED)
    return None


def resolve_pronoun(order: Order, topic: Target | None, opening: Token, origin: Origin) -> None:
    """For "never use it" and "never commit it". Only in a chat does "it" mean the work at hand."""
    tags = {token.tag for thing in order.objects for token in thing}
    if opening.tag is Mark.COMMAND and order.verbs <= RUNS and tags <= {BanWord.PRONOUN, BanWord.FILLER}:
        order.objects = [[opening]]
    if not order.verbs & DEEDS:
        return
    # As in "`.env` (never commit)".
    is_bare_commit = not tags and Deed.COMMIT in order.verbs
    is_implied = is_bare_commit and origin.file and (topic or order.is_remark)
    points_back = BanWord.PRONOUN in tags and (topic or origin.file)
    # "`draft`: never merge" is about what bears that name.
    is_about_a_name = not tags and origin.file and opening.tag is Mark.NAME
    if is_implied or is_about_a_name or points_back:
        order.objects = [[Token(Mark.PATH, path)] for path in topic.paths] if topic else [[Token(Mark.UNKNOWN)]]


def _topic_of(clause: Tokens) -> Target | None:
    """What stands before the clause's ban, or else after its colon: "Never edit generated code: `gen/` is ..."."""
    after_colon = clause[index_of(clause, {Mark.COLON}) + 1 :]
    topic = _subject_paths(clause[: index_of(clause, MARKERS)])
    return _subject_paths(after_colon) if not topic and BanWord.GENERATED in tags_of(after_colon) else topic


def _subject_paths(clause: Tokens) -> Target | None:
    """The first run of paths. In "`gen/` is built from `design/`", it is `gen/`."""
    subject = clause[: index_of(clause, _ENDS_THE_SUBJECT)]
    first = index_of(subject, {Mark.PATH})
    run = subject[first:]
    run = run[: next((at for at, token in enumerate(run) if token.tag not in JOINTS | {Mark.PATH}), len(run))]
    if len(run) == 1 and (target := read_target(subject[first : first + 2], names_count=False)):
        run = [Token(Mark.PATH, target.paths[0])]
    if run:
        # Only a rule that opens with its path is surely about that path.
        force = Force.FIRM if tags_of(subject[:first]) <= HARMLESS else Force.GUARDED
        return Target([token.text for token in run if token.tag is Mark.PATH], force)
    is_heading = bool(subject) and subject[0].tag is Mark.UNKNOWN and subject[0].text.isupper()
    if is_heading and BanWord.GENERATED in tags_of(clause):
        return Target([subject[0].text], Force.GUARDED)
    named = read_target(subject, names_count=False)
    return named and Target(named.paths, Force.GUARDED)
