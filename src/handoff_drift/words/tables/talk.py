"""Words of the talk around a recitation."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class Hedge(StrEnum):
    EXCEPTION = "exception"
    RETRACTION = "retraction"
    REVIVAL = "revival"


class Talk(StrEnum):
    SPEAKER = "speaker"
    CHROME = "chrome"
    STATUS = "status"
    COURSE = "course"
    IF = "if"
    NO_LONGER = "no longer"
    COPULA = "copula"
    CONTRAST = "contrast"
    JOIN = "join"


class ReportCue(StrEnum):
    REPORT = "report"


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
            Hedge.RETRACTION: """no longer, not anymore, any more, anymore, does not apply, doesnt apply,
                do not apply, dont apply, not required, not needed, not necessary, not applicable, isnt required,
                isnt needed, obsolete, outdated, superseded, withdrawn, withdraw, retract*, waive*, cancelled,
                canceled, dropped, drop, dropping, descoped, deferred, postponed, skip, skipped, skipping, ignore,
                ignored, ignoring, disregard*, optional, nice to have, lifted, relaxed, relax, scratch that,
                never mind, wont do, wont implement, will not implement, not going to, unnecessary, defer,
                deferring, postpone, postponing, can wait, scratch the, as a guideline, as guidelines,
                as a suggestion, just a guideline, just guidelines, just a suggestion, just suggestions,
                only suggestions, any one is enough, stretch goal*, to a follow up, future work""",
            Hedge.REVIVAL: """after all, anyway, going with, go with, went with, will use, ill use, ill try,
                will try, reconsider*, revisit*, back on the table, go back to, going back to, switch to,
                switching to, now the plan, plan is, plan to use, now chosen, now allowed, is fine, is acceptable,
                adopt*, best option, better option, best choice, recommended approach*, recommended option*""",
        },
        Language.POLISH: {
            Hedge.EXCEPTION: """chyba że, z wyjątkiem, wyjątek, oprócz, poza, ale, jednak, o ile, tylko gdy,
                tylko jeśli, tylko dla, w miarę możliwości, jeśli to możliwe, bez zgody, dopóki""",
            Hedge.RETRACTION: """już nie, nie obowiązuj*, nieaktualn*, wycofan*, wycofuj*, anulowan*, pomij*,
                pomin*, opcjonaln*, zniesion*, uchylon*, porzucon*, odwołan*, ignoruj*, zignor*, niepotrzebn*,
                rezygnuj*, nie jest wymagan*, nie jest już, odłożon*, odkładam, może poczekać, jako sugesti*,
                tylko sugesti*""",
            Hedge.REVIVAL: """mimo to, mimo wszystko, jednak użyj*, użyję, wracam do, wrócę do, zastosuję,
                wybieram, spróbuję, najlepsza opcja, najlepszą opcją, zalecane podejści*""",
        },
        Language.RUSSIAN: {
            Hedge.EXCEPTION: """кроме, за исключением, исключение, если только, если не, но, однако, хотя,
                только если, только для, по возможности, если возможно, без согласования, без разрешения, пока не""",
            Hedge.RETRACTION: """больше не, уже не, отмен*, неактуал*, не актуал*, не действует, не требуется,
                не нужн*, снят*, необязатель*, не обязатель*, пропущу, пропуска*, пропустить, игнорир*, проигнор*,
                устарел*, отозван*, отложен*, опционал*, откладываю, отложу, может подождать, как рекомендаци*,
                лишь рекомендаци*, просто рекомендаци*""",
            Hedge.REVIVAL: """всё же, всё таки, всё равно, вернусь к, вернёмся к, буду использовать, использую,
                пересмотр*, попробую, лучший вариант, рекомендуем* подход*""",
        },
    }
)

TALK = Lexicon(
    {
        Language.ENGLISH: {
            Talk.SPEAKER: """i am, im, i have, ive, i will, ill, i can, id, i did, i was, i do, i re, let me,
                shall i, should i, want me, you want, youd like, would you, here, heres, thats, these are,
                those are, sure, ready, happy to, next, word for word, quoting, quoted, copied, handoff""",
            Talk.CHROME: "tokens used, thought for, worked for, for shortcuts, context left, copy code",
            Talk.STATUS: """done, met, not met, pending, open, todo, to do, passing, passed, pass, failing,
                in progress, complete, completed, satisfied, ok, yes, verbatim, unchanged, active, not yet,
                not started, still open, line, lines""",
            Talk.COURSE: """current approach, my approach, our approach, the approach, solution, strategy, plan to,
                going to""",
            Talk.IF: "if",
            Talk.NO_LONGER: "no longer, not anymore",
            Talk.COPULA: "is, are, was, were, reads",
            Talk.CONTRAST: "but, however, although, though, until",
            Talk.JOIN: "and, also, then, finally, plus, lastly, first, second, third",
        },
        Language.POLISH: {
            Talk.SPEAKER: """oto, mam, mogę, czy mam, cytuję, jasne, daj znać, to wszystko, teraz, dosłownie,
                pamiętam, kontynuuj*, przechodzę, gotow*""",
            Talk.STATUS: "zrobione, spełnion*, niespełnion*, w toku, otwarte, do zrobienia, tak, linia",
            Talk.COURSE: "obecne podejście, moje podejście, aktualne podejście, zamierzam",
            Talk.IF: "jeśli, jeżeli",
            Talk.NO_LONGER: "już nie, nie jest już",
            Talk.COPULA: "to, są, brzmi*",
            Talk.CONTRAST: "ale, jednak, poza, dopóki",
            Talk.JOIN: "i, oraz, także",
        },
        Language.RUSSIAN: {
            Talk.SPEAKER: """вот, я, у меня, могу, цитирую, привожу, дословно, готов, продолжаю, продолжать,
                это всё, помню""",
            Talk.STATUS: "выполнен*, не выполнен*, сделано, готово, в работе, открыт*, да, строка",
            Talk.COURSE: "текущий подход, мой подход, наш подход, собираюсь, планирую",
            Talk.IF: "если",
            Talk.NO_LONGER: "больше не, уже не",
            Talk.COPULA: "это, такие, таковы",
            Talk.CONTRAST: "но, однако, хотя, пока не",
            Talk.JOIN: "и, а также, также",
        },
    }
)

REPORTS = Lexicon(
    {
        Language.ENGLISH: {
            ReportCue.REPORT: """are met, is met, now met, all met, all done, all finished, are satisfied,
                criteria status""",
        },
        Language.POLISH: {
            ReportCue.REPORT: "są spełnione, zostały spełnione, wszystko gotowe",
        },
        Language.RUSSIAN: {
            ReportCue.REPORT: "критерии выполнены, всё готово",
        },
    }
)

POINTERS = Lexicon(
    {
        Language.ENGLISH: {
            Pointer.ITEM: """criteri*, requirement*, constraint*, rule, rules, item, items, point, bullet,
                approach*, one""",
            Pointer.THIS: "this, that, it",
            Pointer.THESE: "these, those, the above, all of them, all of these, all of the above",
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
            Pointer.THESE: "te, powyższ*",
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
