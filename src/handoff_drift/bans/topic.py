"""What "it" means in "do not edit it": the paths or the command that the rule has just been speaking of."""

from handoff_drift.bans.ban import Force
from handoff_drift.bans.orders import JOINTS, VERBS
from handoff_drift.bans.targets import HARMLESS, Target, read_target
from handoff_drift.bans.tokens import Mark, Token, Tokens, index_of, tags_of
from handoff_drift.words.tables.bans import BanWord

_ENDS_THE_SUBJECT = VERBS | {BanWord.COPULA, BanWord.FROM, BanWord.WITH}


def subject_paths(clause: Tokens) -> Target | None:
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
    named = read_target(subject, names_count=True)
    return named and Target(named.paths, Force.GUARDED)
