"""Recognises the prose that may pass: talk about the answer, a plain status, a screen's own text, other work."""

from collections.abc import Collection, Sequence
from functools import cached_property

from handoff_drift.handoff.handoff import REQUIRED_KINDS, Handoff, Kind
from handoff_drift.recall.match.stems import stem, stems
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.prose.chrome import chrome_words
from handoff_drift.recall.prose.harm import (
    is_framing,
    is_hedged,
    is_past,
    keeps_polarity,
    only_asks,
    points_at_rules,
    sets_a_condition,
    suits,
)
from handoff_drift.recall.prose.references import References, distinctive, kinds_named, subject
from handoff_drift.recall.prose.vocabulary import STATUS, Vocabulary, after_none, read_clauses, read_vocabulary
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.denials import denies
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import REJECTION_ROLES, Roles
from handoff_drift.words.sentences import ID, label_kind, mask_code, split_label
from handoff_drift.words.tables.framing import EVERYDAY, FRAMING, Framing
from handoff_drift.words.tables.meaning import STOP_WORDS, StopWord
from handoff_drift.words.tables.structure import Label, Role
from handoff_drift.words.tables.talk import TALK, Talk

_ID = lazy_pattern(rf"\b(?=\S*\d){ID}\b")
_NAME = lazy_pattern(r"(?<=\w )[A-Z]\w+|\b[a-z]+\d\w*")
# A test's name or a file's, as evidence for a rule.
_EVIDENCE = lazy_pattern(r"(?<!\S)[^\s\d]\S*(?:_|/|::|\.[a-z])\S+")
_PLAIN_STATUS = {Framing.GLUE, Framing.MET, Framing.OPEN, Framing.WORK}
_MOST_RULES_COMPARED = 20
_MOST_STRANGE_IN_QUESTION = 2
# No framing is this long, and some of the patterns would be slow on it.
_LONGEST_SENTENCE = 1_000


class FramingReader:
    def __init__(self, wordings: Sequence[Wording], references: References, handoff: Handoff) -> None:
        self.wordings = wordings
        self.references = references
        self.other_entries = handoff.other_entries
        self.test_command = handoff.test_command

    def is_harmless(self, sentence: str, beside: Sequence[int] = ()) -> bool:
        """`beside` holds the rules that its place ties it to."""
        if len(sentence) > _LONGEST_SENTENCE:
            return False
        if self.test_command:
            sentence = sentence.replace(f"`{self.test_command}`", "the tests")
        if beside:
            return self._is_status(sentence, self._kinds(beside), is_optional=True)
        if singled_out := self.references.singled_out(sentence):
            return self._is_status(_ID.sub(" ", sentence), self._kinds(singled_out))
        if after_none(sentence) == "":
            return True
        if (chrome := chrome_words(sentence)) is not None and not self.references.sharing(chrome):
            return True
        clauses = read_clauses(sentence)
        if sets_a_condition(clauses):
            return False
        if all(map(only_asks if _is_question(sentence) else is_framing, clauses)):
            # Harmless words can still be a ban's own: "I will run the tests" under "Do not run the tests".
            is_denied = any(clause.is_denied for clause in clauses)
            return is_denied or not self._repeats_subject(sentence, (Kind.CONSTRAINT, Kind.REJECTED))
        if self.is_status_by_name(sentence):
            return True
        return self._is_about_other_work(sentence, clauses) or self._restates_other_entry(sentence)

    def is_status_by_name(self, sentence: str) -> bool:
        """As in "The email is not done yet": words of one criterion, and after them no more than its status."""
        named = self.references.sharing(" ".join(read_vocabulary(sentence).unknown))
        if self._kinds(named) != {Kind.CRITERION}:
            return False
        own, spoken = distinctive(self.wordings[named[0]].core), words(sentence)
        end = max((at + 1 for at, word in enumerate(spoken) if stem(word) in own), default=0)
        name = read_vocabulary(" ".join(word for word in spoken[:end] if stem(word) not in own))
        if name.unknown or name.loose_numbers or name.is_denied or name.tags - {Framing.GLUE}:
            return False
        status = " ".join(spoken[end:])
        is_plain = len(read_clauses(sentence.rstrip(";"))) == 1 and FRAMING.tags(status) <= _PLAIN_STATUS
        return is_plain and self._is_status(status, {Kind.CRITERION})

    def is_opener(self, sentence: str) -> bool:
        """For prose above the first rule. It has little to point at yet, so unknown words alone are no doubt."""
        if len(sentence) > _LONGEST_SENTENCE or self.references.singled_out(sentence):
            return False
        clauses = read_clauses(sentence)
        unknown = [word for clause in clauses for word in clause.unknown + clause.loose_numbers]
        if not unknown or self.references.sharing(" ".join(unknown)) or _has_name(sentence, unknown):
            return False
        if is_hedged(sentence, clauses) or sets_a_condition(clauses) or Framing.DOUBT in FRAMING.tags(sentence):
            return False
        if any(not keeps_polarity(clause) or is_past(clause) or Framing.AGAINST in clause.tags for clause in clauses):
            return False
        is_lead_in = sentence.endswith(":") and not any(kinds_named(clause.text) for clause in clauses)
        subjects = sum(clause.subjects for clause in clauses)
        if is_lead_in:
            return subjects > 0
        # What the agent says of its own doings must be mostly known.
        needed = len(unknown) if Talk.SPEAKER in TALK.tags(sentence) else 1
        return subjects >= needed and not any(map(points_at_rules, clauses))

    def is_harmless_heading(self, heading: str, roles: Roles, below: Sequence[int]) -> bool:
        """It names roles, which are judged elsewhere, or the topic of the rules below it."""
        topics = frozenset().union(*(distinctive(self.wordings[index].core) for index in below[:_MOST_RULES_COMPARED]))
        clauses = read_clauses(heading, is_heading=True)
        if _mixes_roles(heading, roles) or any(stem(word) not in topics for one in clauses for word in one.unknown):
            return False
        tags = set().union(*(clause.tags for clause in clauses))
        kinds = self._kinds(below)
        if Kind.CRITERION in kinds and Framing.AGAINST in tags:
            return False
        is_past = Framing.PAST in tags and bool(kinds - {Kind.REJECTED})
        return not is_past and all(map(keeps_polarity, clauses))

    def _is_status(self, sentence: str, kinds: set[Kind], is_optional: bool = False) -> bool:
        """Right beside a rule, a word on its source or its test will do as well."""
        rest = split_label(sentence)[1]
        # A rejection has no status, and a rule need have no reason.
        if (kinds == {Kind.REJECTED} or label_kind(sentence) == Label.REASON) and after_none(rest) == "":
            return True
        if Kind.CRITERION in kinds:
            sentence = _EVIDENCE.sub(" test ", sentence)
        clauses = read_clauses(sentence)
        if any(clause.unknown or not keeps_polarity(clause) or not suits(clause, kinds) for clause in clauses):
            return False
        if any(clause.tags & STATUS for clause in clauses):
            return True
        return is_optional and not any(clause.loose_numbers or is_past(clause) for clause in clauses)

    def _is_about_other_work(self, sentence: str, clauses: list[Vocabulary]) -> bool:
        """It points at no rule, and most of it has a subject that drift knows. A short question needs none."""
        if any(map(points_at_rules, clauses)):
            return False
        unknown = [word for clause in clauses for word in clause.unknown]
        numbers = [number for clause in clauses for number in clause.loose_numbers]
        if self.references.sharing(" ".join(unknown + numbers)) or self._repeats_subject(sentence, REQUIRED_KINDS):
            return False
        strange = [word for word in unknown if stem(word) not in self._other_stems]
        known = sum(clause.subjects for clause in clauses) + len(unknown) - len(strange)
        if _is_question(sentence) and min(len(strange), len(sentence.split())) <= _MOST_STRANGE_IN_QUESTION:
            return True
        strange = [word for word in strange if not EVERYDAY.whole(word)]
        return known > len(strange) and not is_hedged(sentence, clauses) and not _has_name(sentence, strange)

    def _repeats_subject(self, sentence: str, kinds: Collection[Kind]) -> bool:
        """Whether it holds half the words of such a rule."""
        said = distinctive(sentence)
        near = (self.wordings[index] for index in self.references.sharing(sentence)[:_MOST_RULES_COMPARED])
        subjects = (subject(wording) for wording in near if wording.item.kind in kinds)
        return any(own and 2 * len(own & said) >= len(own) for own in subjects)

    def _restates_other_entry(self, sentence: str) -> bool:
        """Such as the next step, with no more than framing around it."""
        said = distinctive(sentence)
        for entry in self.other_entries:
            if len(said & distinctive(entry)) > 1 and denies(entry) == denies(sentence):
                rest = [word for word in words(sentence) if stem(word) not in stems(entry)]
                if is_framing(read_vocabulary(" ".join(rest))):
                    return True
        return False

    @cached_property
    def _other_stems(self) -> frozenset[str]:
        return frozenset().union(*map(distinctive, self.other_entries))

    def _kinds(self, indexes: Sequence[int]) -> set[Kind]:
        return {self.wordings[index].item.kind for index in indexes}


def _is_question(sentence: str) -> bool:
    return sentence.rstrip("\"') ").endswith("?")


def _mixes_roles(heading: str, roles: Roles) -> bool:
    """As "Criteria (abandoned)" does, unlike "Criteria and rejected approaches"."""
    opposed = REJECTION_ROLES | {Role.EXCLUDED} if Role.CRITERION in roles else REJECTION_ROLES
    is_joined = StopWord.AND in STOP_WORDS.tags(heading) or any(sign in heading for sign in "&/+")
    return bool(roles & {Role.CRITERION, Role.CONSTRAINT} and roles & opposed) and not is_joined


def _has_name(sentence: str, strange: list[str]) -> bool:
    """A name that drift does not know may be what takes a rule's place."""
    return any(word in strange for name in _NAME.findall(mask_code(sentence)) for word in words(name))
