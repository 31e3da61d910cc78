"""Words that make a sentence read as a rule, and the steps of a scenario."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class RuleWord(StrEnum):
    # At the start of a clause: "Never call the live API".
    ORDER = "order"
    PROHIBITION = "prohibition"
    DUTY = "duty"
    # A rule in the present tense, which a report of the state could also say: "The schema stays unchanged".
    KEPT = "kept"
    # Enough only in a section of rules.
    WISH = "wish"
    # Together they make an order: "Leave the schema as it is".
    KEEP = "keep"
    AS_IS = "as is"
    # Each pair makes a rule of the kind KEPT: "No schema changes", "Only the parser may change".
    NO = "no"
    CHANGES = "changes"
    ONLY = "only"
    MAY = "may"
    # A "not" that is an order only before a verb in the infinitive or imperative.
    NOT = "not"
    # The sentence speaks of the list beside it: "All of the following must hold".
    POINTER = "pointer"
    # The text is about its own upkeep: "This ExecPlan is a living document".
    UPKEEP = "upkeep"


class Step(StrEnum):
    SCENARIO = "scenario"
    GIVEN = "given"
    WHEN = "when"
    THEN = "then"
    AND = "and"


RULE_OPENINGS = Lexicon(
    {
        Language.ENGLISH: {
            RuleWord.ORDER: """do not, dont, never, always, avoid, preserve, under no circumstances, on no account,
                hands off, stay out of, stay away from, only touch, only change, only modify, only edit, only use,
                refrain from""",
            RuleWord.KEPT: "no new, no breaking, we wont, we will not, you cant, you cannot",
            RuleWord.NO: "no, nothing",
            RuleWord.ONLY: "only",
            RuleWord.WISH: "use, stay, stick to, make sure, ensure",
            RuleWord.KEEP: "keep, leave",
            RuleWord.UPKEEP: "this execplan, this exec plan, this document, this plan",
        },
        Language.POLISH: {
            RuleWord.ORDER: "nigdy, zawsze, unikaj, pod żadnym pozorem, zakaz",
            RuleWord.WISH: "tylko, żadnych, używaj",
            RuleWord.KEEP: "zachowaj, zostaw, pozostaw",
            RuleWord.NOT: "nie",
        },
        Language.RUSSIAN: {
            RuleWord.ORDER: "никогда, всегда, избега*, ни в коем случае",
            RuleWord.WISH: "только, никаких, использ*",
            RuleWord.KEEP: "сохран*, остав*",
            RuleWord.NOT: "не",
        },
        Language.OTHER: {
            RuleWord.ORDER: "nunca, não, sempre, siempre, jamais, ne jamais, ne pas, niemals, ніколи, 不要, 切勿, 절대",
        },
    }
)

RULE_WORDS = Lexicon(
    {
        Language.ENGLISH: {
            RuleWord.PROHIBITION: """must not, mustnt, must never, shall not, shall never, should not, shouldnt,
                should never, not allowed to, is not allowed, are not allowed, is forbidden, are forbidden,
                is prohibited, are prohibited, is banned, are banned, off limits, out of scope, not to be changed,
                not to be touched, not to be modified, you may not""",
            RuleWord.DUTY: "must, shall, is mandatory, are mandatory, non negotiable",
            RuleWord.KEPT: """stay* unchanged, stay* untouched, remain* unchanged, remain* untouched, stay* as is,
                is read only, are read only, is frozen, are frozen, is never, are never, may only,
                has to stay, has to remain, have to stay, have to remain""",
            RuleWord.WISH: """should, never, always, cannot, cant, may not, has to, have to, needs to, need to,
                is required, are required, at most, at least""",
            RuleWord.AS_IS: "unchanged, untouched, unmodified, alone, as is, as it is, as they are, intact, stable",
            RuleWord.CHANGES: "changes, edits, modifications, migrations, refactoring",
            RuleWord.MAY: "may, can, allowed, permitted, fine, ok, exceptions",
            RuleWord.POINTER: "following, these, below, above, criteria, criterion",
        },
        Language.POLISH: {
            RuleWord.PROHIBITION: "nie wolno, nie należy, nie może być, zabronion*, poza zakresem",
            RuleWord.DUTY: "musi, muszą, należy",
            RuleWord.WISH: "powin*, nigdy, zawsze",
            RuleWord.AS_IS: "bez zmian",
            RuleWord.POINTER: "poniższ*, powyższ*, kryteri*",
        },
        Language.RUSSIAN: {
            RuleWord.PROHIBITION: "нельзя, запрещ*, не долж*, не допуска*",
            RuleWord.DUTY: "должен, должна, должно, должны, обязан*, обязательно",
            RuleWord.WISH: "следует, никогда, всегда",
            RuleWord.AS_IS: "без изменений, как есть",
            RuleWord.POINTER: "следующ*, ниже, выше, критери*",
        },
        Language.OTHER: {
            RuleWord.PROHIBITION: "prohibido, proibido, interdit, verboten, darf nicht, 禁止, 不得, 严禁, 금지",
            RuleWord.DUTY: "debe, deben, deve, devem, doit, doivent, muss, müssen, 必须, なければならない, 반드시",
        },
    }
)

# How an infinitive or an imperative ends in Polish and Russian, as `words` spells it.
ORDER_ENDINGS = ("ac", "ic", "yc", "aj", "uj", "ajcie", "ujcie", "ть", "аи", "яи", "уи", "ите")

STEPS = Lexicon(
    {
        Language.ENGLISH: {
            Step.SCENARIO: "scenario, scenario outline",
            Step.GIVEN: "given",
            Step.WHEN: "when, if, while",
            Step.THEN: "then",
            Step.AND: "and, but",
        },
        Language.POLISH: {
            Step.SCENARIO: "scenariusz",
            Step.GIVEN: "zakładając, mając",
            Step.WHEN: "kiedy, gdy, jeżeli, jeśli",
            Step.THEN: "wtedy",
            Step.AND: "oraz, ale",
        },
        Language.RUSSIAN: {
            Step.SCENARIO: "сценарий",
            Step.GIVEN: "дано, допустим",
            Step.WHEN: "когда, если",
            Step.THEN: "тогда",
            Step.AND: "и, но",
        },
        Language.OTHER: {
            Step.SCENARIO: "escenario, cenário, szenario",
            Step.GIVEN: "dado, dada, étant donné, angenommen, gegeben",
            Step.WHEN: "cuando, quando, quand, lorsque, wenn",
            Step.THEN: "entonces, então, alors, dann",
            Step.AND: "et, und",
        },
    }
)
