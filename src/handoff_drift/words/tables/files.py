"""Words around a path in Done, and above a list of files."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class FileWord(StrEnum):
    # A change: "added", "fixed".
    VERB = "verb"
    RENAMED = "renamed"
    LOOKED = "looked"
    UNDONE = "undone"
    PASSES = "passes"
    FILE = "file"
    # "Added `a.py` with tests in `b.py`".
    COMPANION = "companion"
    AND = "and"
    TO = "to"
    WITH = "with"
    LEAVING = "leaving"
    POINTER = "pointer"
    # Straight before a path, unless a change was named: "Took the pattern from".
    SOURCE = "source"
    # What follows says why: "read for context".
    PURPOSE = "purpose"
    FILLER = "filler"


class ListWord(StrEnum):
    PLANNED = "planned"
    EARLIER = "earlier"


FILE_WORDS = Lexicon(
    {
        Language.ENGLISH: {
            FileWord.VERB: """created, create, modified, modify, added, add, new, updated, update, deleted, delete,
                removed, remove, renamed, rename, moved, move, changed, edited, edit, fixed, fix, wrote, rewrote,
                refactored, touched, implemented, extended, wired, registered, generated, regenerated, formatted,
                reformatted, migrated, converted, ported, split, merged, extracted, replaced, cleaned, tidied,
                scaffolded, set up, built, bumped, upgraded, translated, vendored, copied, dropped, reorganized,
                reorganised, restructured, patched, adjusted, documented, introduced, applied, refreshed,
                stripped, cut, pruned, purged, exported, exposed, pulled, switched""",
            FileWord.RENAMED: "renamed from, renamed to, moved from, moved to, formerly, previously",
            FileWord.LOOKED: """read, reread, re read, reading, skimmed, studied, explored, exploring, browsed,
                reviewed, examined, inspected, investigated, analysed, analyzed, audited, surveyed, scanned,
                searched, grepped, grep, traced, looked, looked at, looked through, went through, walked through,
                opened, viewed, consulted, compared, checked, verified, confirmed, validated, tested, ran, run,
                reran, re ran, running, executed, profiled, benchmarked, measured, reproduced, debugged, found,
                noticed, identified, located, learned, understood, considered, researched, mapped out,
                for reference, for context, reference only""",
            FileWord.UNDONE: """reverted, unchanged, untouched, unmodified, no change*, no edits, not changed,
                not modified, not touched, not edited, read only, did not, didnt, did not change, did not touch,
                did not modify, didnt change, didnt touch, do not, dont, left, left alone, left as is,
                left as it is, as is, planned, todo, not started, needs no change*, no need to, nothing yet in,
                nothing changed, nothing to change, will, need to, still need*""",
            FileWord.PASSES: "pass, passes, passed, passing, green, fail, fails, failing",
            FileWord.FILE: "file, files",
            FileWord.COMPANION: "tests in, its tests in, a test in, replaced with, replaced by",
            FileWord.AND: "and, plus, also, then",
            FileWord.TO: "to, into",
            FileWord.WITH: "with",
            FileWord.LEAVING: "replacing, replace, swap*, switch* from, migrat* from, moving from",
            FileWord.POINTER: "see, like, mirrors, mirroring, per, cf",
            FileWord.SOURCE: "from, used, using, reused, followed, following, via, by, against, called",
            FileWord.PURPOSE: "for, to understand, to see, to learn, to find, to check, because, since, as it",
            FileWord.FILLER: """is, are, was, were, stay*, remain*, still, only, just, all, it, the, there, here,
                test, tests, suite, needed, required, necessary, yet, so far, intentionally, deliberately""",
        },
        Language.POLISH: {
            FileWord.VERB: """dodan*, dodał*, zmienion*, zmienił*, zmodyfikowan*, usunięt*, utworzon*, nowy, nowe,
                poprawion*, zaktualizowan*, przeniesion*, sformatowan*, wygenerowan*""",
            FileWord.RENAMED: "przeniesion* z, przeniesion* do, dawniej",
            FileWord.LOOKED: """przejrzan*, przejrzał*, przeczytan*, przeczytał*, sprawdzon*, sprawdził*,
                uruchomion*, uruchomił*, przeanalizowa*, przeszukan*, zbadan*""",
            FileWord.UNDONE: "bez zmian, cofnięt*, wycofan*, nie zmienia*, nie rusza*",
            FileWord.PASSES: "przechodz*",
            FileWord.FILE: "plik, pliki",
            FileWord.AND: "i, oraz",
            FileWord.TO: "na, do",
            FileWord.LEAVING: "zastąp*, zamian*, przejści* z, migracj* z",
            FileWord.POINTER: "zob, zobacz, patrz",
            FileWord.FILLER: "tylko, testy, pozosta*",
        },
        Language.RUSSIAN: {
            FileWord.VERB: """добав*, измен*, удал*, созда*, нов*, обнов*, исправ*, переименова*, перенес*,
                отформатирова*, сгенерирова*""",
            FileWord.RENAMED: "переименова* из, переименова* в, перенес* из, перенес* в, ранее",
            FileWord.LOOKED: """прочитал*, прочитан*, просмотре*, посмотрел*, проверил*, проверен*, изучил*,
                изучен*, запустил*, запущен*, прогнал*, исследова*""",
            FileWord.UNDONE: "без изменений, откат*, откачен*, не менял*, не трогал*, не измен*",
            FileWord.PASSES: "проход*",
            FileWord.FILE: "файл, файлы",
            FileWord.AND: "и, а также",
            FileWord.TO: "в",
            FileWord.LEAVING: "замен*, переход с, миграци* с",
            FileWord.POINTER: "см, смотри",
            FileWord.FILLER: "только, тесты, все",
        },
    }
)

LIST_WORDS = Lexicon(
    {
        Language.ENGLISH: {
            ListWord.PLANNED: """planned, proposed, expected, anticipated, affected, impact, plan, dev notes,
                developer context, technical notes, implementation guid*, project structure, file structure,
                file locations, to create, to modify, to change, to be, to add, to update, to touch""",
            ListWord.EARLIER: """previous story, previous stories, previous task, previous phase, prior story,
                earlier story, last story, from story, git intelligence, recent commits""",
        },
        Language.POLISH: {ListWord.PLANNED: "planowan*, plan", ListWord.EARLIER: "poprzedni* zadani*"},
        Language.RUSSIAN: {ListWord.PLANNED: "планиру*, план", ListWord.EARLIER: "предыдущ* задач*"},
    }
)
