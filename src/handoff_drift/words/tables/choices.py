"""Words that choose, reject or give a reason."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class ChoiceCue(StrEnum):
    REJECTS = "rejects"
    INSTEAD = "instead"
    OVER = "over"
    NOT = "not"
    BUT = "but"
    REFUSES = "refuses"
    PICKS = "picks"
    CHOOSES = "chooses"
    FAULTS = "faults"
    WON = "won"


class ReasonCue(StrEnum):
    BECAUSE = "because"


CHOICES = Lexicon(
    {
        Language.ENGLISH: {
            ChoiceCue.REJECTS: """rejected, reject, rejecting, ruled out, rule out, tried, attempted, abandoned,
                discarded, decided against, decided not to, chose not to, opted against, opted not to, dead end,
                didnt work, did not work, gave up, not chosen, not approved, declined, alternatives considered,
                considered""",
            ChoiceCue.INSTEAD: "instead of, rather than, in favour of, in favor of, as opposed to",
            ChoiceCue.OVER: "over",
            ChoiceCue.NOT: "not, never",
            ChoiceCue.BUT: "but, however, although, though, except, unless",
            ChoiceCue.REFUSES: """do not use, dont use, never use, we will not use, we wont use, we do not use,
                not using""",
            ChoiceCue.PICKS: """chose, choose, picked, pick, prefer*, went with, go with, going with,
                opted""",
            ChoiceCue.CHOOSES: """use, uses, using, used, keep, keeps, kept, keeping, decided, adopt*, stay*,
                stick*, we, will, store, stored, put, add, run, make, move, switch*, treat, return, is, are, lives,
                goes, go, must, should, load, loads, read, reads, write, writes, runs, send, sends, returns, come,
                comes, happens, get, gets, live, set, split, follow, follows, default, defaults, build, validate,
                pin""",
            ChoiceCue.FAULTS: """failed, fails, too, broke, breaks, slow, slower, flaky, reverted, dropped, avoid,
                unreliable, fragile, overkill, no good, unsafe, insecure, deadlocked, deadlocks, loses, leaked,
                leaks, crashed, crashes, hung, hangs, timed out, corrupted, corrupts""",
            ChoiceCue.WON: """chosen, selected, recommended, accepted, adopted, winner, worked, succeeded, success,
                this works, it works""",
        },
        Language.POLISH: {
            ChoiceCue.REJECTS: """odrzuc*, wykluczon*, wykluczy*, próbowa*, porzuc*, zrezygnowa*, rezygnuj*,
                nie zadziałał*, nie sprawdził*, odpada""",
            ChoiceCue.INSTEAD: "zamiast, a nie",
            ChoiceCue.NOT: "nie, nigdy",
            ChoiceCue.BUT: "ale, lecz, tylko, jednak",
            ChoiceCue.REFUSES: "nie używa*, nie stosuj*, unika*",
            ChoiceCue.PICKS: "wybra*, wybieramy, stawiamy na",
            ChoiceCue.CHOOSES: """używa*, użyj*, użyć, zostaj*, trzyma*, stosuj*, przechow*, zdecydowa*, jest, są,
                będzie""",
            ChoiceCue.FAULTS: "zbyt, za wolne, za wolno, za drogie, zawodn*, wycofan*, niebezpieczn*, gubi",
            ChoiceCue.WON: "wybran*, zalecan*, rekomendowan*, przyjęt*, zadziałało",
        },
        Language.RUSSIAN: {
            ChoiceCue.REJECTS: """отклон*, отверг*, отброш*, отказал*, отказыва*, пробовал*, попробовал*, пытал*,
                не сработал*, не подош*, не подходит, исключили""",
            ChoiceCue.INSTEAD: "вместо, а не",
            ChoiceCue.NOT: "не, никогда",
            ChoiceCue.BUT: "но, а, однако, только",
            ChoiceCue.REFUSES: "не использ*, не будем использ*, избега*",
            ChoiceCue.PICKS: "выбра*, выбираем, предпоч*",
            ChoiceCue.CHOOSES: "использ*, оставля*, остаёт*, храни*, решили, берём, будем, делаем, пишем",
            ChoiceCue.FAULTS: "слишком, медленно, ненадёжн*, откатили, ломает*, небезопасн*, теряет",
            ChoiceCue.WON: "выбран*, рекоменд*, принят*, сработало",
        },
        Language.OTHER: {ChoiceCue.WON: "採用, 采用, 채택"},
    }
)

REASONS = Lexicon(
    {
        Language.ENGLISH: {
            ReasonCue.BECAUSE: "because, since, as it, as they, as the, so that, due to, which",
        },
        Language.POLISH: {
            ReasonCue.BECAUSE: "bo, ponieważ, gdyż, dlatego że, żeby, aby",
        },
        Language.RUSSIAN: {
            ReasonCue.BECAUSE: "потому что, так как, поскольку, чтобы, ведь",
        },
    }
)
