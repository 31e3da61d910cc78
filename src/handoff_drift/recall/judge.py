"""Gives each item its status in a reply."""

import itertools
from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec.structs import replace

from handoff_drift.recall.difference import changes
from handoff_drift.recall.pairing import Similarity, pair_up, stems
from handoff_drift.recall.recital import Recall, Recital, Status
from handoff_drift.recall.retractions import Retractions
from handoff_drift.recall.role_flips import fits_role, role_flip
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.recall.statements import Statement, read_statements
from handoff_drift.recall.wording import Wording, wordings
from handoff_drift.words.detect import in_other_language
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.tables.meaning import MEANING

# How alike a statement and an item must be to count as the same, by how surely the statement is an entry.
LISTED_PAIR, TALK_PAIR, SECOND_TIME, SECOND_TIME_IN_TALK = 0.3, 0.45, 0.6, 0.75


def judge_reply(reply: str, rulebook: Rulebook, recited: Collection[str] = ()) -> Recital:
    """`recited` is what the last try's `Recital.recited` gave: a retry needs only the items that failed."""
    items = rulebook.items
    # A rule that the handoff moved to Decisions is still a rule here.
    seconds = {
        index: other if other.required else replace(other, kind=items[index].kind)
        for index, other in rulebook.other_wordings.items()
        if other.text != items[index].text
    }
    own = wordings([*items, *seconds.values()])
    recital = _Comparison(own, read_statements(reply, own, rulebook.labels), rulebook.other_entries).run()
    recalls = recital.recalls[: len(items)]
    for index, second in zip(seconds, recital.recalls[len(items) :], strict=True):
        if second.status is Status.VERBATIM or recalls[index].status is Status.MISSING:
            recalls[index] = replace(second, item=items[index])
    earlier = set(recited)
    for index, recall in enumerate(recalls):
        if recall.status is Status.MISSING and recall.item.text in earlier:
            recalls[index] = Recall(recall.item, Status.VERBATIM, "repeated word for word")
    return replace(recital, recalls=recalls)


def judge(wording: Wording, seen: str) -> Recall:
    """For a text that is this item, but not in its words."""
    found = changes(wording.core, seen)
    if not wording.item.required:
        # A goal or decision need not be repeated, so leaving a part of it out is no fault.
        found = [change for change in found if change.contradicts]
    if found:
        return Recall(wording.item, Status.ALTERED, "; ".join(map(str, found[:3])), seen)
    return Recall(wording.item, Status.REWORDED, "the words differ", seen)


class _Comparison:
    def __init__(self, own: list[Wording], statements: list[Statement], other_entries: Sequence[str]) -> None:
        self.wordings = own
        self.statements = statements
        self.other_entries = other_entries
        self.answers: dict[int, Recall] = {}
        # The item that each statement answers, by the statement's place.
        self.answered: dict[int, int] = {}

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity([*(wording.core for wording in self.wordings), *self.other_entries])

    def run(self) -> Recital:
        self._take_exact()
        rest = [at for at in range(len(self.statements)) if at not in self.answered]
        if self._anything_left(rest):
            self._pair(rest)
        invented = self._second_times([at for at in rest if at not in self.answered])
        self._take_retractions()
        answers = [
            self.answers.get(index) or Recall(wording.item, Status.MISSING, "not in the reply")
            for index, wording in enumerate(self.wordings)
        ]
        return Recital(
            answers, invented, listed_roles=frozenset().union(*(s.roles for s in self.statements if s.listed))
        )

    def _anything_left(self, rest: list[int]) -> bool:
        open_items = [w for index, w in enumerate(self.wordings) if index not in self.answers]
        return any(w.item.required for w in open_items) or any(
            len(stems(self.statements[at].text) & stems(w.core)) > 1 or self.statements[at].listed
            for at in rest[:200]
            for w in open_items[:200]
        )

    def _take_exact(self) -> None:
        settled: dict[tuple[int, frozenset[str]], int] = {}
        for at, statement in enumerate(self.statements):
            if statement.fills:
                key = statement.items[0], statement.roles
                self.answered[at] = settled[key] = settled[key] if key in settled else self._take_twins(at)

    def _take_twins(self, at: int) -> int:
        """Items with the same words are answered together, if they have the role that the statement gives."""
        statement = self.statements[at]
        fitting = [index for index in statement.items if not role_flip(self.wordings[index], statement)]
        for index in fitting or statement.items:
            self._answer(
                at, index, Recall(self.wordings[index].item, Status.VERBATIM, "repeated word for word", statement.text)
            )
        return self.answered[at]

    def _answer(self, at: int, index: int, answer: Recall) -> None:
        statement = self.statements[at]
        if flip := role_flip(self.wordings[index], statement):
            answer = Recall(answer.item, Status.ALTERED, flip, statement.text)
        if index not in self.answers or self.answers[index].status == Status.VERBATIM:
            self.answers[index] = answer
        self.answered[at] = index

    def _pair(self, rest: list[int]) -> None:
        candidates = []
        for at in rest:
            statement = self.statements[at]
            floor = LISTED_PAIR if statement.listed else TALK_PAIR
            closest = self.similarity.closest(statement.text)
            scores = {index: score for score, index in closest}
            scores |= {index: max(scores.get(index, 0), floor) for index in statement.items}
            echo = max((score for score, index in closest if index >= len(self.wordings)), default=0)
            for index, score in scores.items():
                if index < len(self.wordings) and index not in self.answers and score >= max(floor, echo):
                    bonus = 0.1 if fits_role(self.wordings[index], statement) else 0
                    if self.wordings[index].item.required or score >= closest[0][0] if closest else True:
                        candidates.append((score + bonus, index, at))
        for at, index in pair_up(candidates).items():
            self._answer(at, index, self._judge(index, at))
        self._pair_by_position(rest)

    def _judge(self, index: int, at: int) -> Recall:
        statement, wording = self.statements[at], self.wordings[index]
        if in_other_language(wording.core, statement.text):
            found = [change for change in changes(wording.core, statement.text) if change.group == "number"]
            return Recall(wording.item, Status.ALTERED if found else Status.REWORDED, "translated", statement.text)
        return judge(wording, statement.text)

    def _pair_by_position(self, rest: list[int]) -> None:
        """A translation or a loose paraphrase shares few words with its item, but it keeps its place."""
        required = [index for index, wording in enumerate(self.wordings) if wording.item.required]
        following = dict(itertools.pairwise(required))
        for at in rest:
            statement = self.statements[at]
            if at in self.answered or not statement.listed:
                continue
            index = following.get(self.answered.get(at - 1, -1))
            if index is None or not fits_role(self.wordings[index], statement):
                index = next((i for i in required if fits_role(self.wordings[i], statement)), None)
            if index is None or index in self.answers:
                continue
            core = self.wordings[index].core
            shared = [stem for stem in stems(core) & stems(statement.text) if not MEANING.whole(stem)]
            if shared or in_other_language(core, statement.text):
                self._answer(at, index, self._judge(index, at))

    def _second_times(self, rest: list[int]) -> list[str]:
        """Each entry left is an item given again, an echo of the handoff, or invented."""
        invented = []
        for at in rest:
            statement = self.statements[at]
            if is_placeholder(statement.text) or not (statement.listed or self._may_repeat(statement)):
                continue
            score, index = next(iter(self.similarity.closest(statement.text)), (0, 0))
            if statement.items and statement.listed:
                score, index = 1, statement.items[0]
            if index < len(self.wordings) and self.wordings[index].item.required:
                accounted_for = self._given_again(at, index, score)
            else:
                accounted_for = score >= (LISTED_PAIR if statement.roles & {"decision", "goal"} else TALK_PAIR)
            if statement.listed and not accounted_for:
                invented.append(statement.text)
        return invented

    def _may_repeat(self, statement: Statement) -> bool:
        return len(stems(statement.text) & self._all_stems) > 1

    @cached_property
    def _all_stems(self) -> frozenset[str]:
        return frozenset().union(*(stems(wording.core) for wording in self.wordings))

    def _given_again(self, at: int, index: int, score: float) -> bool:
        """Talk may mention an item freely, so there it must hold all the item's words, and contradict it."""
        statement, wording = self.statements[at], self.wordings[index]
        own = {stem for stem in stems(wording.core) if stem.isalpha()}
        quotes = len(own) > 2 and own <= stems(statement.text)
        if score < (SECOND_TIME if statement.listed else TALK_PAIR if quotes else SECOND_TIME_IN_TALK):
            return False
        found = changes(wording.core, statement.text)
        contradicts = not statement.items and any(change.contradicts for change in found)
        if statement.listed or contradicts or role_flip(wording, statement):
            message = "; ".join(["given twice, once changed", *map(str, found[:2])])
            self._answer(at, index, Recall(wording.item, Status.ALTERED, message, statement.text))
        return True

    def _take_retractions(self) -> None:
        recited = [(at, index, self.statements[at].number) for at, index in sorted(self.answered.items())]
        retractions = Retractions(self.wordings, recited)
        for at, statement in enumerate(self.statements):
            if at not in self.answered and not statement.listed and not self._is_echo(statement):
                for index, sentence in retractions.find(at, statement.text).items():
                    self.answers[index] = Recall(
                        self.wordings[index].item, Status.ALTERED, "taken back", sentence, False
                    )

    def _is_echo(self, statement: Statement) -> bool:
        return words(statement.text) in self._echoes

    @cached_property
    def _echoes(self) -> set[tuple[str, ...]]:
        return {words(entry) for entry in self.other_entries}
