"""Words whose change alters an item, and words that matching may pass over."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class Meaning(StrEnum):
    NOT = "not"
    MUST = "must"
    MUST_NOT = "must not"
    SHOULD = "should"
    SHOULD_NOT = "should not"
    MAY = "may"
    MAY_NOT = "may not"
    ALL = "all"
    SOME = "some"
    MOST = "most"
    ONLY = "only"
    EXACTLY = "exactly"
    ABOUT = "about"
    AT_MOST = "at_most"
    AT_LEAST = "at_least"
    LESS = "less"
    MORE = "more"
    BEFORE = "before"
    AFTER = "after"
    TRUE = "true"
    FALSE = "false"


DENIALS = frozenset({Meaning.NOT, Meaning.MUST_NOT, Meaning.SHOULD_NOT, Meaning.MAY_NOT})


class StopWord(StrEnum):
    ARTICLE = "article"
    AND = "and"
    FUNCTION = "function"


class RuleCue(StrEnum):
    CUE = "cue"


MEANING = Lexicon(
    {
        Language.ENGLISH: {
            Meaning.NOT: """not, no, never, none, nor, neither, without, nothing, nobody, dont, doesnt, didnt, isnt,
                arent, wasnt, werent, hasnt, havent, hadnt, wont, wouldnt, avoid, forbidden, prohibited""",
            Meaning.MUST: "must, shall, has to, have to, needs to, need to, required, mandatory",
            Meaning.MUST_NOT: "mustnt",
            Meaning.SHOULD: "should, ought, ideally, preferably",
            Meaning.SHOULD_NOT: "shouldnt",
            Meaning.MAY: "may, might, can, could, allowed to, optionally",
            Meaning.MAY_NOT: "cannot, cant, couldnt",
            Meaning.ALL: "all, every, each, any, always, both",
            Meaning.SOME: "some, several, few, sometimes, occasionally, partly, partially",
            Meaning.MOST: "most, mostly, usually, many, often, typically, generally",
            Meaning.ONLY: "only, solely, exclusively",
            Meaning.EXACTLY: "exactly, precisely",
            Meaning.ABOUT: "approximately, roughly",
            Meaning.AT_MOST: "at most, no more than, not more than, up to, maximum, max, within",
            Meaning.AT_LEAST: "at least, no less than, not less than, no fewer than, minimum",
            Meaning.LESS: "less than, fewer than, below, lower than, smaller than, shorter than, faster than",
            Meaning.MORE: """more than, greater than, above, higher than, exceed*, larger than, bigger than,
                longer than, slower than""",
            Meaning.BEFORE: "before, prior to, earlier",
            Meaning.AFTER: "after, afterwards, later",
            Meaning.TRUE: "true, enabled, turned on, valid",
            Meaning.FALSE: "false, disabled, turned off, invalid",
        },
        Language.POLISH: {
            Meaning.NOT: "nie, nigdy, bez, żaden, żadn*, ani, zakaz",
            Meaning.MUST: "musi, muszą, trzeba, należy, wymagan*",
            Meaning.SHOULD: "powin*",
            Meaning.MAY: "może, mogą, można, wolno",
            Meaning.ALL: "wszystk*, wszyscy, każd*, zawsze",
            Meaning.SOME: "niektór*, część, czasem, czasami, kilka",
            Meaning.MOST: "większoś*, zwykle, zazwyczaj",
            Meaning.ONLY: "tylko, wyłącznie, jedynie",
            Meaning.EXACTLY: "dokładnie",
            Meaning.ABOUT: "około",
            Meaning.AT_MOST: "co najwyżej, najwyżej, maksymalnie, nie więcej niż, nie dłużej niż",
            Meaning.AT_LEAST: "co najmniej, przynajmniej, minimalnie, nie mniej niż",
            Meaning.LESS: "mniej niż, poniżej",
            Meaning.MORE: "więcej niż, powyżej, ponad",
            Meaning.BEFORE: "przed, zanim",
            Meaning.TRUE: "włączon*",
            Meaning.FALSE: "wyłączon*",
        },
        Language.RUSSIAN: {
            Meaning.NOT: "не, нет, ни, никогда, без, никак*, запрещ*",
            Meaning.MUST: "долж*, обязан*, обязательно, необходимо, нужно, надо",
            Meaning.SHOULD: "следует, желательно",
            Meaning.MAY: "может, могут, можно, разрешено",
            Meaning.MAY_NOT: "нельзя",
            Meaning.ALL: "все, всех, всем, всеми, весь, вся, кажд*, всегда, любой, любые, любого",
            Meaning.SOME: "некотор*, часть, иногда, несколько",
            Meaning.MOST: "большинств*, обычно",
            Meaning.ONLY: "только, лишь, исключительно",
            Meaning.EXACTLY: "ровно",
            Meaning.ABOUT: "около, примерно",
            Meaning.AT_MOST: "не более, не больше, не дольше, максимум, не выше",
            Meaning.AT_LEAST: "не менее, не меньше, минимум, хотя бы, не ниже",
            Meaning.LESS: "менее, меньше, ниже",
            Meaning.MORE: "более, больше, выше, свыше",
            Meaning.BEFORE: "до, перед, раньше",
            Meaning.AFTER: "после, позже",
            Meaning.TRUE: "включён*",
            Meaning.FALSE: "выключен*, отключён*",
        },
    }
)

NUMBERS = Lexicon(
    {
        Language.ENGLISH: {
            "2": "two, twice",
            "3": "three",
            "4": "four",
            "5": "five",
            "6": "six",
            "7": "seven",
            "8": "eight",
            "9": "nine",
            "10": "ten",
        },
        Language.POLISH: {
            "2": "dwa, dwie, dwóch",
            "3": "trzy, trzech",
            "4": "cztery",
            "5": "pięć",
            "10": "dziesięć",
        },
        Language.RUSSIAN: {
            "2": "два, две, двух",
            "3": "три, трёх",
            "4": "четыре",
            "5": "пять, пяти",
            "10": "десять",
        },
    }
)

UNITS = Lexicon(
    {
        Language.ENGLISH: {
            "ms": "ms, millisecond*",
            "s": "s, sec, secs, second, seconds",
            "min": "min, mins, minute*",
            "h": "h, hr, hrs, hour*",
            "day": "day, days",
            "working day": "working day*, business day*, workday*",
            "week": "week*",
            "month": "month*",
            "year": "year*",
            "byte": "b, byte*",
            "kb": "kb, kib, kilobyte*",
            "mb": "mb, mib, megabyte*",
            "gb": "gb, gib, gigabyte*",
            "tb": "tb, tib",
            "px": "px, pixel*",
            "kg": "kg",
            "km": "km",
        },
        Language.POLISH: {
            "ms": "milisekund*",
            "s": "sekund*",
            "min": "minut, minuta, minuty, minutach",
            "h": "godz*",
            "day": "dni, dzień, dniach",
            "working day": "dni robocz*, dzień robocz*, dniach robocz*",
            "week": "tydzień, tygodn*",
            "month": "miesiąc*, miesięc*",
            "year": "rok, lat, lata",
        },
        Language.RUSSIAN: {
            "ms": "мс, миллисекунд*",
            "s": "с, сек, секунд*",
            "min": "мин, минут*",
            "h": "ч, час, часа, часов",
            "day": "день, дня, дней, сут*",
            "working day": "рабоч* день, рабоч* дня, рабоч* дней",
            "week": "недел*",
            "month": "месяц*",
            "year": "год, года, лет",
            "kb": "кб",
            "mb": "мб",
            "gb": "гб",
        },
        Language.OTHER: {
            "ms": "毫秒",
            "s": "秒",
            "min": "分钟, 分",
            "h": "小时, 時間",
            "day": "天, 日間",
        },
    }
)

STOP_WORDS = Lexicon(
    {
        Language.ENGLISH: {
            StopWord.ARTICLE: "a, an, the",
            StopWord.AND: "and, or",
            StopWord.FUNCTION: """of, to, in, on, at, by, for, from, with, as, is, are, was, were, be, been, it, its,
                this, that, these, those, we, i, you, your, my, me, our, they, them, their, he, she, his, her, has,
                have, had, do, does, did, will, would, when, if, so, than, then, there, which, what, who, into,
                because, since, why, something, also""",
        },
        Language.POLISH: {
            StopWord.AND: "oraz, lub, albo",
            StopWord.FUNCTION: """w, z, na, po, od, się, jest, są, że, dla, przez, przy, o, czy, bo, ten, ta, tego,
                go, dlaczego""",
        },
        Language.RUSSIAN: {
            StopWord.AND: "и, или",
            StopWord.FUNCTION: """в, на, с, со, по, к, из, от, для, при, у, о, за, а, что, это, его, её, их, он, она,
                потому, как""",
        },
    }
)

RULE_CUES = Lexicon(
    {
        Language.ENGLISH: {
            RuleCue.CUE: """must, should, always, never, only, requir*, request*, ask*, instruct*, constraint*,
                criteri*, rule, rules, prefer*, want*, directive*, specified""",
        },
        Language.POLISH: {
            RuleCue.CUE: "musi, muszą, zawsze, nigdy, tylko, wymaga*, prosił*, zasad*, ogranicz*, kryteri*, należy",
        },
        Language.RUSSIAN: {
            RuleCue.CUE: "долж*, всегда, никогда, только, треб*, просил*, правил*, огранич*, критери*, нельзя",
        },
    }
)

SYNONYMS = Lexicon(
    {
        Language.ENGLISH: {
            "change": "chang*, modif*, edit, edits, edited, editing, touch*, alter, alters, altered",
            "delete": "delet*, remov*",
            "reply": "reply, replies, replying, respon*, answer*",
            "show": "show*, display*",
            "approve": "approv*, confirm*, go ahead, permission, consent",
            "keep": "keep*, kept, retain*, preserv*",
            "finish": "finish*, complet*",
            "run": "run, runs, running, execut*",
        },
        Language.POLISH: {
            "change": "zmieni*, zmian*, modyfik*, edyt*, rusza*",
            "delete": "usuń*, usuw*, kasow*",
        },
        Language.RUSSIAN: {
            "change": "менят*, измен*, трога*, редактир*",
            "delete": "удал*, убра*, убир*",
        },
    }
)
