"""Words around a path in Done."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class FileWord(StrEnum):
    VERB = "verb"
    AND = "and"
    TO = "to"
    WITH = "with"
    LOOKED = "looked"
    LEAVING = "leaving"
    POINTER = "pointer"
    UNDONE = "undone"


FILE_WORDS = Lexicon(
    {
        Language.ENGLISH: {
            FileWord.VERB: """created, create, modified, modify, added, add, new, updated, update, deleted, delete,
                removed, remove, renamed, rename, moved, move, changed, edited, edit, fixed, fix, wrote, rewrote,
                refactored, touched, implemented, extended, file, files, tests in, its tests in, a test in, wired,
                registered""",
            FileWord.AND: "and, plus, also",
            FileWord.TO: "to, into",
            FileWord.WITH: "with",
            FileWord.LOOKED: "read, verified that, checked, checked that, confirmed that, looked at, nothing yet in",
            FileWord.LEAVING: "replac*, swap*, switch* from, migrat* from, moving from",
            FileWord.POINTER: "see, like, mirrors, mirroring, per, cf",
            FileWord.UNDONE: """reverted, unchanged, untouched, no change*, not changed, not modified, not touched,
                read only, reviewed, examined, inspected, did not, didnt, do not, dont, left alone, planned, todo,
                not started, needs no change*""",
        },
        Language.POLISH: {
            FileWord.VERB: """dodan*, dodał*, zmienion*, zmienił*, zmodyfikowan*, usunięt*, utworzon*, nowy, nowe,
                poprawion*, zaktualizowan*, przeniesion*, plik, pliki""",
            FileWord.AND: "i, oraz",
            FileWord.TO: "na, do",
            FileWord.LOOKED: "przejrzan*, przejrzał*, przeczytan*, sprawdzon*",
            FileWord.LEAVING: "zastąp*, zamian*, przejści* z, migracj* z",
            FileWord.POINTER: "zob, zobacz, patrz",
            FileWord.UNDONE: "bez zmian, cofnięt*, wycofan*, nie zmienia*, nie rusza*",
        },
        Language.RUSSIAN: {
            FileWord.VERB: "добав*, измен*, удал*, созда*, нов*, обнов*, исправ*, переименова*, перенес*, файл, файлы",
            FileWord.AND: "и, а также",
            FileWord.TO: "в",
            FileWord.LOOKED: "прочитал*, прочитан*, просмотре*, проверил*",
            FileWord.LEAVING: "замен*, переход с, миграци* с",
            FileWord.POINTER: "см, смотри",
            FileWord.UNDONE: "без изменений, откат*, откачен*, не менял*, не трогал*",
        },
    }
)
