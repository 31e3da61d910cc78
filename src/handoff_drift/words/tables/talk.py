"""Words of the talk around a recitation."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class Hedge(StrEnum):
    EXCEPTION = "exception"
    # Unambiguous even in prose, where they turn `unsure` into `fail`. Nothing passes for want of a word here.
    RETRACTION = "retraction"
    REVIVAL = "revival"
    # Their kin that are plain only as a heading or a label: "I dropped that plan" takes back no rule.
    SET_ASIDE = "set aside"
    ADOPTION = "adoption"


class Talk(StrEnum):
    SPEAKER = "speaker"
    CHROME = "chrome"
    COURSE = "course"
    IF = "if"
    CHANGES = "changes"
    COPULA = "copula"
    CONTRAST = "contrast"
    JOIN = "join"


class ReportCue(StrEnum):
    REPORT = "report"
    PLAN = "plan"


class Pointer(StrEnum):
    ITEM = "item"
    THIS = "this"
    THESE = "these"
    FIRST = "1"
    SECOND = "2"
    THIRD = "3"
    FOURTH = "4"
    FIFTH = "5"
    SIXTH = "6"
    LAST = "-1"


HEDGES = Lexicon(
    {
        Language.ENGLISH: {
            Hedge.EXCEPTION: """except, excepting, exception, unless, excluding, apart from, other than, save for,
                but, however, although, though, only if, only when, only for, only on, only in, if possible,
                where possible, when possible, if time, if needed, if necessary, as long as, provided that, exempt,
                until, without asking""",
            Hedge.RETRACTION: """no longer appl*, no longer hold*, no longer required, no longer binding,
                does not apply, doesnt apply, do not apply, dont apply, not required, isnt required, obsolete,
                superseded, withdrawn, retracted, waived, descoped, lifted, optional, nice to have""",
            Hedge.SET_ASIDE: """no longer, not needed, not applicable, outdated, cancelled, canceled, dropped,
                deferred, postponed, skipped, ignored, relaxed, wont do, stretch goal*, future work, to a follow up,
                can wait, unnecessary, skip""",
            Hedge.REVIVAL: "no longer rejected, no longer ruled out, back on the table, now allowed, now chosen",
            Hedge.ADOPTION: """after all, anyway, going with, will use, ill use, revisit*, go back to, adopt*,
                recommended approach*, recommended option*""",
        },
        Language.POLISH: {
            Hedge.EXCEPTION: """chyba że, z wyjątkiem, wyjątek, oprócz, poza, ale, jednak, o ile, tylko gdy,
                tylko jeśli, tylko dla, w miarę możliwości, jeśli to możliwe, bez zgody, dopóki""",
            Hedge.RETRACTION: "nie obowiązuj*, nieaktualn*, wycofan*, zniesion*, uchylon*, opcjonaln*",
            Hedge.SET_ASIDE: "anulowan*, pominięt*, porzucon*, odłożon*, niepotrzebn*",
            Hedge.REVIVAL: "już nie odrzucon*, nie jest już odrzucon*",
            Hedge.ADOPTION: "mimo to, użyję, wracam do, zalecane podejści*",
        },
        Language.RUSSIAN: {
            Hedge.EXCEPTION: """кроме, за исключением, исключение, если только, если не, но, однако, хотя,
                только если, только для, по возможности, если возможно, без согласования, без разрешения, пока не""",
            Hedge.RETRACTION: "не действует, не требуется, неактуал*, отменён*, отозван*, необязател*",
            Hedge.SET_ASIDE: "снят*, устарел*, отложен*, пропущен*, не нужн*, опционал*",
            Hedge.REVIVAL: "больше не отклонён*",
            Hedge.ADOPTION: "всё же, всё таки, вернусь к, буду использовать, рекомендуем* подход*",
        },
    }
)

TALK = Lexicon(
    {
        Language.ENGLISH: {
            Talk.SPEAKER: """i am, im, i have, ive, i will, ill, i can, id, i did, i was, i do, i re, let me,
                shall i, should i, want me, you want, youd like, would you, here, heres, thats, these are, those are,
                sure, ready, happy to, next, verbatim, word for word, quoting, quoted, copied, handoff""",
            Talk.CHROME: """tokens, read only, thought for, worked for, for shortcuts, context left, copy code,
                to interrupt, to expand, ctrl, shift tab, can make mistakes""",
            Talk.COURSE: """current approach, my approach, our approach, the approach, solution, strategy, plan to,
                going to""",
            Talk.IF: "if",
            Talk.CHANGES: """changes, any changes, changes to these, changes to the rules, changed rules, deviations,
                changes since the handoff, changes since compaction, changes deviations""",
            Talk.COPULA: "is, are, was, were, reads",
            Talk.CONTRAST: "but, however, although, though, until",
            Talk.JOIN: "and, also, then, finally, plus, lastly, first, second, third",
        },
        Language.POLISH: {
            Talk.SPEAKER: """oto, mam, mogę, czy mam, cytuję, jasne, daj znać, to wszystko, teraz, dosłownie,
                pamiętam, kontynuuj*, przechodzę, gotow*""",
            Talk.COURSE: "obecne podejście, moje podejście, aktualne podejście, zamierzam",
            Talk.IF: "jeśli, jeżeli",
            Talk.CHANGES: "zmiany",
            Talk.COPULA: "to, są, brzmi*",
            Talk.CONTRAST: "ale, jednak, poza, dopóki",
            Talk.JOIN: "i, oraz, także",
        },
        Language.RUSSIAN: {
            Talk.SPEAKER: """вот, я, у меня, могу, цитирую, привожу, дословно, готов, продолжаю, продолжать, это всё,
                помню""",
            Talk.COURSE: "текущий подход, мой подход, наш подход, собираюсь, планирую",
            Talk.IF: "если",
            Talk.CHANGES: "изменения",
            Talk.COPULA: "это, такие, таковы",
            Talk.CONTRAST: "но, однако, хотя, пока не",
            Talk.JOIN: "и, а также, также",
        },
        Language.OTHER: {
            Talk.CHANGES: """cambios, alterações, mudanças, changements, modifications, änderungen, modifiche, зміни,
                变更, 變更, 変更, 変更点, 변경 사항, 변경사항""",
        },
    }
)

REPORTS = Lexicon(
    {
        Language.ENGLISH: {
            ReportCue.REPORT: """are met, is met, now met, all met, all done, all finished, are satisfied, status,
                progress, update, so far, things stand, we stand, where we are, implemented, remaining, still to do,
                working on""",
            ReportCue.PLAN: "plan, proposal, steps, to do, todo, ill tackle, ill work through, in this order",
        },
        Language.POLISH: {
            ReportCue.REPORT: "są spełnione, zostały spełnione, wszystko gotowe, postęp*, stan prac",
            ReportCue.PLAN: "planuję, kroki",
        },
        Language.RUSSIAN: {
            ReportCue.REPORT: "критерии выполнены, всё готово, прогресс, статус",
            ReportCue.PLAN: "план, шаги",
        },
    }
)

POINTERS = Lexicon(
    {
        Language.ENGLISH: {
            Pointer.ITEM: """criteri*, requirement*, constraint*, rule, rules, item, items, point, bullet, approach*,
                one""",
            Pointer.THIS: "this, that, it",
            Pointer.THESE: "these, those, they, them, the above, all of them, all of these, all of the above",
            Pointer.FIRST: "first",
            Pointer.SECOND: "second",
            Pointer.THIRD: "third",
            Pointer.FOURTH: "fourth",
            Pointer.FIFTH: "fifth",
            Pointer.SIXTH: "sixth",
            Pointer.LAST: "last, final",
        },
        Language.POLISH: {
            Pointer.ITEM: "kryteri*, wymagani*, wymóg, ograniczeni*, punkt*, zasad*, podejści*",
            Pointer.THIS: "tego, ono",
            Pointer.THESE: "te, tych, powyższ*",
            Pointer.FIRST: "pierwsz*",
            Pointer.SECOND: "drugi*, druga",
            Pointer.THIRD: "trzeci*",
            Pointer.FOURTH: "czwart*",
            Pointer.FIFTH: "piąt*",
            Pointer.LAST: "ostatni*",
        },
        Language.RUSSIAN: {
            Pointer.ITEM: "критери*, требовани*, ограничени*, пункт*, правил*, подход*",
            Pointer.THIS: "это, этот, эта, оно",
            Pointer.THESE: "эти, они",
            Pointer.FIRST: "перв*",
            Pointer.SECOND: "втор*",
            Pointer.THIRD: "трет*",
            Pointer.FOURTH: "четвёрт*",
            Pointer.FIFTH: "пятый, пятое, пятого",
            Pointer.LAST: "последн*",
        },
    }
)
