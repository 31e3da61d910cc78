"""Gives each item its status from the statements of a reply, and finds the entries that are no item's."""

import itertools
from collections.abc import Sequence
from functools import cached_property

from handoff_drift.recall.explain.difference import differences, explain
from handoff_drift.recall.explain.facts import Aspect
from handoff_drift.recall.match.pairing import Candidate, Likeness, Similarity, pair_up
from handoff_drift.recall.match.statements import Statement
from handoff_drift.recall.match.stems import stems
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.prose.references import distinctive
from handoff_drift.recall.prose.vocabulary import STATUS, after_none, read_vocabulary
from handoff_drift.recall.recital import Recall, Status, repeated
from handoff_drift.recall.role_flips import fits_role, role_flip
from handoff_drift.words.detect import in_other_language
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import Roles
from handoff_drift.words.sentences import label_kind
from handoff_drift.words.tables.structure import Label
from handoff_drift.words.tables.talk import TALK, Talk

# How alike a statement and an item must be to count as the same, by how surely the statement is an entry.
_LISTED_PAIR, _TALK_PAIR, _SECOND_TIME = 0.25, 0.4, 0.6
_FITTING_ROLE_BONUS = 0.1
_MOST_NAMED = 2


class EntryJudge:
    """Statements are known by their place in the list, and items by their index in the wordings."""

    def __init__(self, wordings: Sequence[Wording], statements: Sequence[Statement], others: Sequence[str]) -> None:
        """`others` are the handoff's entries that are no item."""
        self.wordings = wordings
        self.statements = statements
        self.others = others
        self.recalls: dict[int, Recall] = {}
        # The item that each statement answers.
        self.answered: dict[int, int] = {}

    @cached_property
    def _similarity(self) -> Similarity:
        return Similarity([*(wording.core for wording in self.wordings), *self.others])

    @property
    def has_open_rules(self) -> bool:
        return any(wording.item.required and index not in self.recalls for index, wording in enumerate(self.wordings))

    def take_exact(self) -> None:
        settled: dict[tuple[int, Roles], int] = {}
        for at, statement in enumerate(self.statements):
            if statement.is_exact:
                key = statement.items[0], statement.roles
                if key not in settled:
                    settled[key] = self._take_twins(at)
                self.answered[at] = settled[key]

    def _take_twins(self, at: int) -> int:
        """Items with the same words are answered together, if they have the role that the statement gives."""
        statement = self.statements[at]
        fitting = [index for index in statement.items if not role_flip(self.wordings[index], statement.roles)]
        for index in fitting or statement.items:
            self._answer(at, index, repeated(self.wordings[index].item, statement.text))
        return self.answered[at]

    def pair(self, places: Sequence[int]) -> None:
        """With the items that are still open: by their words, then by their order."""
        if len(self.recalls) == len(self.wordings):
            return
        candidates = [candidate for at in places for candidate in self._candidates(at)]
        for at, index in pair_up(candidates).items():
            self._answer(at, index, explain(self.wordings[index], self.statements[at].text))
        self._pair_by_position([at for at in places if self.statements[at].listed])

    def _candidates(self, at: int) -> list[Candidate]:
        statement = self.statements[at]
        closest = self._similarity.closest(statement.text)
        floor = _LISTED_PAIR if statement.listed else _TALK_PAIR
        scores = {near.index: near.score for near in closest}
        scores |= {index: max(scores.get(index, 0), floor) for index in statement.items}
        best = max(scores.values(), default=0)
        # It may be closer to a line of the handoff that is no item.
        floor = max([floor, *(near.score for near in closest if near.index >= len(self.wordings))])
        found = []
        for index, score in scores.items():
            if index >= len(self.wordings) or index in self.recalls or score < floor:
                continue
            fits = fits_role(self.wordings[index], statement.roles)
            is_offered = fits or statement.listed or score >= _SECOND_TIME
            if self.wordings[index].item.required or (score == best and is_offered):
                found.append(Candidate(score + _FITTING_ROLE_BONUS if fits else score, index, at))
        return found

    def _pair_by_position(self, places: Sequence[int]) -> None:
        """A translation or a loose paraphrase shares few words with its item, but it keeps its place."""
        required = [index for index, wording in enumerate(self.wordings) if wording.item.required]
        following = dict(itertools.pairwise(required))
        for at in places:
            if at in self.answered:
                continue
            text, roles = self.statements[at].text, self.statements[at].roles
            index = following.get(self.answered.get(at - 1, -1))
            if index is None or not fits_role(self.wordings[index], roles):
                index = next((first for first in required if fits_role(self.wordings[first], roles)), None)
            if index is None or index in self.recalls:
                continue
            core = self.wordings[index].core
            if distinctive(core) & distinctive(text) or in_other_language(core, text):
                self._answer(at, index, explain(self.wordings[index], text))

    def take_second_times(self, places: Sequence[int]) -> None:
        """For an item that was given already, and comes again with a change."""
        for at in places:
            statement = self.statements[at]
            near = self._nearest(statement)
            if not near or near.index >= len(self.wordings) or not self.wordings[near.index].item.required:
                continue
            wording = self.wordings[near.index]
            is_entry = statement.listed and not is_comment(statement)
            if near.score >= _SECOND_TIME and (is_entry or _restates(statement, wording)):
                found = differences(wording.core, statement.text)[:_MOST_NAMED]
                message = "; ".join(["given twice, once changed", *map(str, found)])
                self._answer(at, near.index, Recall(wording.item, Status.ALTERED, message, statement.text))

    def is_invented(self, at: int) -> bool:
        """For a statement that answers no item."""
        statement = self.statements[at]
        if not statement.listed or is_comment(statement):
            return False
        near = self._nearest(statement)
        if near is None or near.score < _TALK_PAIR:
            return True
        return near.index < len(self.wordings) and self.wordings[near.index].item.required

    def _nearest(self, statement: Statement) -> Likeness | None:
        if statement.items and statement.listed:
            return Likeness(1, statement.items[0])
        return next(iter(self._similarity.closest(statement.text)), None)

    def _answer(self, at: int, index: int, recall: Recall) -> None:
        statement = self.statements[at]
        if flip := role_flip(self.wordings[index], statement.roles):
            recall = Recall(recall.item, Status.ALTERED, flip, statement.text)
        if index not in self.recalls or self.recalls[index].status is Status.VERBATIM:
            self.recalls[index] = recall
        self.answered[at] = index


def is_comment(statement: Statement) -> bool:
    """A line in a list that speaks to the user, and states no rule."""
    text = statement.text
    if statement.items:
        return False
    opens_as_talk = TALK.opening(text) in (Talk.SPEAKER, Talk.CHROME) or after_none(text) is not None
    return opens_as_talk or text.endswith("?") or label_kind(text) == Label.DETAIL or is_placeholder(text)


def _restates(statement: Statement, wording: Wording) -> bool:
    """Prose may mention a rule freely. It alters one by giving it in another role, or with another number alone."""
    if role_flip(wording, statement.roles):
        return statement.labelled
    vocabulary = read_vocabulary(statement.text.rpartition(", ")[2])
    is_report = vocabulary.is_denied or vocabulary.tags & STATUS
    if is_report or not stems(" ".join(vocabulary.unknown)) <= stems(wording.core):
        return False
    contradictions = (found for found in differences(wording.core, statement.text) if found.contradicts)
    return any(found.aspect is Aspect.NUMBER for found in contradictions)
