"""Signs that a sentence in a chat is a standing instruction. They rank sentences, and decide nothing."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class InstructionSign(StrEnum):
    # It says that it is meant to last.
    LASTING = "lasting"
    FORBIDS = "forbids"
    DEMANDS = "demands"
    # A verb that says how to work, or with what.
    MANNER = "manner"
    # A negation, a condition or a scope: common in rules, and elsewhere too.
    LIMITS = "limits"
    # Holds a sign, but reports a fault or a doubt.
    REPORT = "report"
    # May stand before an order.
    LEAD_IN = "lead-in"


INSTRUCTION_SIGNS = Lexicon(
    {
        Language.ENGLISH: {
            InstructionSign.LASTING: """always, never, ever, from now on, going forward, in future, in the future,
                every time, each time, whenever, after each, after every, before each, before every, at all times,
                periodically, regularly, remember, remind*, keep in mind, bear in mind, as a rule, rule, convention,
                policy, by default, i told you, i said, anymore, any more, no longer, for now, for the rest of""",
            InstructionSign.FORBIDS: """do not, dont, must not, mustnt, should never, should not, shouldnt, shall not,
                may not, not to, avoid, stop, refrain, forbid*, not allowed, off limits, no need, no more, hands off,
                out of scope, we wont, lets not, we are not, were not""",
            InstructionSign.DEMANDS: """must, make sure, be sure, ensure, only, required, mandatory, important,
                critical, strictly, prefer*, stick to, stick with, instead, rather than, at least, at most, minimum,
                maximum, no more than, we use, we rely""",
            InstructionSign.MANNER: """use, follow, keep, stay, leave, skip, ignore, focus, treat, respect, ask me,
                check with me, wait for, assume, try to, feel free, you can, you may, we should, you should""",
            InstructionSign.LIMITS: """without, not, no, cannot, should, need to, have to, want, before, until,
                unless, if, when, first, every, each, all, any, allow*, lets, using, tell me, let me""",
            InstructionSign.REPORT: """dont see, do not see, dont know, do not know, dont understand,
                do not understand, dont think, do not think, dont work, do not work, not working, not sure, does not,
                doesnt, did not, didnt, is not, isnt, its not, i cannot, i cant, never mind""",
            InstructionSign.LEAD_IN: "please, pls, just, so, but, and, also, then, now, ok, okay, yes, actually",
        },
        Language.POLISH: {
            InstructionSign.LASTING: "zawsze, nigdy, od teraz, za każdym razem, pamiętaj, na razie",
            InstructionSign.FORBIDS: "nie wolno, unikaj, przestań, zakaz",
            InstructionSign.DEMANDS: "musi, musisz, musimy, muszą, tylko, wyłącznie, upewnij się, zamiast, należy",
            InstructionSign.MANNER: "używaj, użyj, stosuj, zachowaj, zostaw",
            InstructionSign.LIMITS: "nie, przed, zanim, jeśli, bez",
            InstructionSign.REPORT: "nie działa, nie widzę, nie wiem, nie rozumiem",
        },
        Language.RUSSIAN: {
            InstructionSign.LASTING: "всегда, никогда, впредь, каждый раз, запомни, помни, пока что",
            InstructionSign.FORBIDS: "не надо, не нужно, нельзя, избегай, перестань, запрещ*",
            InstructionSign.DEMANDS: "долж*, только, обязательно, убедись, вместо",
            InstructionSign.MANNER: "используй*, следуй, сохраняй, оставь",
            InstructionSign.LIMITS: "не, перед, прежде, если, без",
            InstructionSign.REPORT: "не работает, не вижу, не знаю, не понимаю",
        },
        # Spanish, Portuguese, French, German, Chinese, Japanese and Korean.
        Language.OTHER: {
            InstructionSign.LASTING: """siempre, nunca, jamás, a partir de ahora, recuerda, sempre, jamais,
                a partir de agora, lembre, toujours, désormais, immer, niemals, ab jetzt, ab sofort, 始终, 总是, 永远,
                以后, 每次, 记住, 一律, 必ず, 常に, 今後, 毎回, 항상, 절대, 앞으로""",
            InstructionSign.FORBIDS: """evita, evite, não quero, no quiero, évitez, vermeide, bitte nicht, 不要, 不能,
                不准, 不许, 不用, 不需要, 禁止, 避免, ないで, 마세요, 말고, 금지""",
            InstructionSign.DEMANDS: """debe, debes, solo, asegúrate, en vez de, en lugar de, deve, somente, apenas,
                garanta, doit, uniquement, au lieu de, muss, nur, statt, 必须, 务必, 只能, 一定, 确保, 반드시""",
            InstructionSign.MANNER: """usa, utiliza, utilize, utilise, mantén, mantenha, siga, verwende, benutze,
                nutze, 使用, 保持, 按照, 使って""",
            InstructionSign.LIMITS: "não, antes de, sin, sem, ne, pas, avant de, sans, nicht, kein*, bevor, ohne, 之前",
        },
    }
)
