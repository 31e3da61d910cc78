"""Judges a reply: first what it lists, then all the prose around that, then what it says has changed."""

from collections.abc import Collection
from itertools import takewhile

from msgspec.structs import replace

from handoff_drift.handoff.handoff import Handoff, Item
from handoff_drift.recall.entries import EntryJudge, is_comment
from handoff_drift.recall.match.statements import Statement, read_statements
from handoff_drift.recall.match.wording import Wording, wordings
from handoff_drift.recall.other_sources import OtherSources
from handoff_drift.recall.prose.changes import read_divergences
from handoff_drift.recall.prose.echoes import HandoffEchoes
from handoff_drift.recall.prose.framing import FramingReader
from handoff_drift.recall.prose.references import References, distinctive
from handoff_drift.recall.prose.remarks import ProseJudge
from handoff_drift.recall.prose.vocabulary import STATUS
from handoff_drift.recall.recital import Recall, Recital, Status, repeated
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.words.roles import NO_ROLES
from handoff_drift.words.tables.framing import FRAMING
from handoff_drift.words.tables.structure import Role

_MOST_ADDED_WORDS = 3


def judge_reply(reply: str, rulebook: Rulebook, recited: Collection[str] = ()) -> Recital:
    """`recited` is what the last try's `Recital.recited` gave: a retry needs only the items that failed."""
    items, seconds = rulebook.items, _second_wordings(rulebook)
    recital = _Judge(reply, wordings([*items, *seconds.values()]), rulebook).recital()
    recalls = _excused_by_handoff(recital.recalls[: len(items)], rulebook.handoff)
    for index, second in zip(seconds, recital.recalls[len(items) :], strict=True):
        if second.status is Status.VERBATIM or recalls[index].status is Status.MISSING:
            recalls[index] = replace(second, item=items[index])
    earlier = set(recited)
    for index, recall in enumerate(recalls):
        if recall.status is Status.MISSING and recall.item.text in earlier:
            recalls[index] = repeated(recall.item)
    return replace(recital, recalls=recalls)


def _excused_by_handoff(recalls: list[Recall], handoff: Handoff) -> list[Recall]:
    """To give a rule with the very surroundings that it has in the handoff is to give it as written."""
    echoes = HandoffEchoes(handoff)
    if not any(recall.is_fault and recall.seen and echoes.has_words_of(recall.seen) for recall in recalls):
        return recalls
    own = _Judge(handoff.source, wordings(handoff.items), Rulebook(list(handoff.items), handoff)).recital()
    as_written = {_unplaced(fault) for fault in own.faults if fault.seen}
    return [repeated(recall.item, recall.seen) if _unplaced(recall) in as_written else recall for recall in recalls]


def _unplaced(recall: Recall) -> Recall:
    """Under a pin, the same rule may stand on another line or have other comments."""
    return replace(recall, item=Item(recall.item.kind, 0, recall.item.text))


def _second_wordings(rulebook: Rulebook) -> dict[int, Item]:
    found = {}
    for index, other in rulebook.other_wordings.items():
        first = rulebook.items[index]
        if other.text != first.text:
            # A rule that the handoff moved to Decisions is still a rule here.
            found[index] = other if other.required else replace(other, kind=first.kind)
    return found


class _Judge:
    def __init__(self, reply: str, own: list[Wording], rulebook: Rulebook) -> None:
        self.wordings = own
        statements = read_statements(reply, own, rulebook.handoff)
        self.statements = [statement for statement in statements if not _is_change(statement)]
        self.changes = [statement for statement in statements if _is_change(statement)]
        self.sources = OtherSources(rulebook.other_sources)
        self.entries = EntryJudge(own, self.statements, rulebook.handoff.other_entries)
        self.entries.take_exact()
        numbers = {index: self.statements[at].number for at, index in self.entries.answered.items()}
        references = References(own, numbers)
        framing = FramingReader(own, references, rulebook.handoff)
        self.prose = ProseJudge(own, references, framing, HandoffEchoes(rulebook.handoff))

    def recital(self) -> Recital:
        entries = self.entries
        left = self._left_over()
        entries.pair(left)
        left = [at for at in left if at not in entries.answered and not self._is_known(self.statements[at])]
        entries.take_second_times(left)
        left = [at for at in left if at not in entries.answered]
        invented = [at for at in left if entries.is_invented(at)]
        self._judge_prose(set(left) - set(invented))
        divergences = read_divergences(self.changes, self.prose)
        return Recital(
            recalls=[self._recall(index) for index in range(len(self.wordings))],
            invented=[self.statements[at].text for at in invented],
            divergences=divergences,
            remarks=self.prose.remarks,
            listed_roles=NO_ROLES.union(*(statement.roles for statement in self.statements if statement.listed)),
            heading_roles=NO_ROLES.union(*(statement.roles for statement in self.statements + self.changes)),
            statuses=sum(map(_has_status, self.statements)),
        )

    def _left_over(self) -> list[int]:
        """Framing is set aside only once every rule is answered: until then it may be one, reworded."""
        has_open_rules = self.entries.has_open_rules
        left = []
        for at, statement in enumerate(self.statements):
            if statement.is_heading or statement.is_exact:
                continue
            holds_open_item = any(index not in self.entries.recalls for index in statement.items)
            if not holds_open_item and self.prose.echoes.holds(statement.text):
                continue
            is_entry = statement.listed and not is_comment(statement)
            if has_open_rules or is_entry or self.prose.unrecognised(statement.prose, statement.items):
                left.append(at)
        return left

    def _is_known(self, statement: Statement) -> bool:
        return statement.listed and self.sources.holds(statement.text)

    def _judge_prose(self, left: set[int]) -> None:
        answered = self.entries.answered
        above: list[int] = []
        for at, statement in enumerate(self.statements):
            beside = [answered[at]] if at in answered else list(statement.items)
            below = self._below(at) if statement.is_heading else []
            is_prose = at in left or (statement.is_heading and not below)
            if is_prose and not (above or beside or statement.roles):
                self.prose.take_opening(statement.prose)
            elif statement.is_heading:
                self.prose.take_heading(statement.text, statement.roles, below)
            elif at in left:
                self.prose.take(statement.prose, beside, above, shown=statement.text if beside else "")
            elif at in answered and not statement.is_exact:
                self._judge_additions(statement, self.wordings[answered[at]])
            for comment in statement.comments:
                self.prose.take(comment, beside)
            if at in answered:
                above.append(answered[at])

    def _below(self, heading: int) -> list[int]:
        after = range(heading + 1, len(self.statements))
        section = takewhile(lambda at: not self.statements[at].is_heading, after)
        return [self.entries.answered[at] for at in section if at in self.entries.answered]

    def _judge_additions(self, statement: Statement, wording: Wording) -> None:
        """A goal or a decision may be reworded, but that is no place for a word on a rule."""
        if wording.item.required:
            return
        said, own = distinctive(statement.text), distinctive(wording.core)
        # A paraphrase trades words one for one.
        surplus = len(said - own) - len(own - said)
        touches_rule = surplus > 0 and self.prose.references.sharing(" ".join(said - own))
        if surplus > _MOST_ADDED_WORDS or touches_rule or self.prose.references.singled_out(statement.text):
            self.prose.take(statement.text)

    def _recall(self, index: int) -> Recall:
        item = self.wordings[index].item
        if index in self.prose.taken_back:
            return Recall(item, Status.ALTERED, "taken back", self.prose.taken_back[index], comparable=False)
        return self.entries.recalls.get(index) or Recall(item, Status.MISSING, "not in the reply")


def _has_status(statement: Statement) -> bool:
    return any(FRAMING.tags(comment) & STATUS for comment in statement.comments)


def _is_change(statement: Statement) -> bool:
    return Role.CHANGES in statement.roles and not statement.is_heading
