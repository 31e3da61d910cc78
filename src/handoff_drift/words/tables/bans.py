"""Words of a rule that forbids something."""

from enum import StrEnum, auto

from handoff_drift.words.lexicon import Language, Lexicon


class BanWord(StrEnum):
    # What makes a clause a ban.
    BAN = auto()
    CANNOT = auto()
    ASK_FIRST = auto()
    INSTEAD_OF = auto()
    FORBIDDEN = auto()
    FROZEN = auto()
    UNCHANGED = auto()
    ONLY = auto()
    CONFINED = auto()
    READ_ONLY_TASK = auto()
    # What is done to a file. ADD and DELETE may as well be done to its lines, and REWORK is one kind of change.
    CHANGE = auto()
    CHANGES = auto()
    ADD = auto()
    DELETE = auto()
    REWORK = auto()
    CHANGED = auto()
    ADDED = auto()
    DELETED = auto()
    # What is done to a command.
    RUN = auto()
    USE = auto()
    USED = auto()
    COMMITTED = auto()
    # What it is done to. ASPECT is a side of a file, and USUAL_FOLDER a word that is mostly a folder's name.
    FILE = auto()
    FILES = auto()
    FOLDER = auto()
    CODE = auto()
    ANYTHING = auto()
    PRONOUN = auto()
    ASPECT = auto()
    USUAL_FOLDER = auto()
    LOCK_FILE = auto()
    BRANCH = auto()
    REMOTE = auto()
    GENERATED = auto()
    EXISTING = auto()
    OTHER = auto()
    # What limits a ban.
    BY_HAND = auto()
    CONDITION = auto()
    UNLESS = auto()
    EXCEPT = auto()
    PERMISSION = auto()
    ALLOWED = auto()
    # What holds a sentence together.
    IN = auto()
    TO = auto()
    FROM = auto()
    WITH = auto()
    AND = auto()
    OR = auto()
    NEXT_CLAUSE = auto()
    YOU = auto()
    COPULA = auto()
    KEEP = auto()
    OPENER = auto()
    INTERJECTION = auto()
    GO_AHEAD = auto()
    FILLER = auto()


class Deed(StrEnum):
    """A command in plain words."""

    PUSH = auto()
    FORCE_PUSH = auto()
    COMMIT = auto()
    AMEND = auto()
    STAGE = auto()
    STASH = auto()
    MERGE = auto()
    REBASE = auto()
    HARD_RESET = auto()
    REWRITE_HISTORY = auto()
    SKIP_HOOKS = auto()
    SWITCH_BRANCH = auto()
    CREATE_BRANCH = auto()
    DELETE_BRANCH = auto()
    OPEN_PULL_REQUEST = auto()
    PUBLISH = auto()
    DEPLOY = auto()
    ADD_DEPENDENCY = auto()
    RUN_TESTS = auto()
    RUN_BUILD = auto()
    RUN_MIGRATIONS = auto()
    START_SERVER = auto()


BANS: Lexicon[BanWord | Deed] = Lexicon(
    {
        Language.ENGLISH: {
            BanWord.BAN: """do not, dont, never, must not, mustnt, may not, should not, shouldnt, shall not, no, avoid,
                nothing, not, forbidden, prohibited, banned, disallowed, under no circumstances, refrain from, donts,
                hold off on, hold off, out of scope, i do not want, i dont want, i never want, not allowed to,
                forbidden to, forbidden from, prohibited from, not permitted to, make no, there must be no,
                there should be no, agreed not to, i told you not to, i asked you not to, it is forbidden to,
                under no circumstances should""",
            BanWord.CANNOT: "cannot, cant, can not",
            BanWord.ASK_FIRST: "ask first, ask before, ask first before",
            BanWord.INSTEAD_OF: "instead of, rather than",
            BanWord.FORBIDDEN: """is forbidden, are forbidden, is prohibited, are prohibited, is banned, are banned,
                is strictly forbidden, is strictly prohibited, not allowed, never allowed, not permitted,
                requires approval, needs approval, requires explicit approval, require approval, requires user approval,
                requires explicit user approval, requires confirmation""",
            BanWord.FROZEN: """off limits, read only, readonly, frozen, hands off, alone, protected files,
                protected paths, forbidden files, forbidden paths, stay out of, stay away from, keep out of,
                keep away from, as read only, as frozen, as off limits""",
            BanWord.UNCHANGED: """untouched, unchanged, unmodified, as is, as it is, as they are, intact,
                without modification*, without being modified""",
            BanWord.ONLY: "only",
            BanWord.CONFINED: """stay within, stay inside, work only in, work only within, work only inside,
                only work in, only work within, only work inside, changes limited to, changes are limited to,
                changes must be limited to, changes should be limited to, changes must be confined to,
                changes should be confined to, changes must be restricted to,
                changes are confined to, changes confined to, changes are restricted to,
                changes must stay in, changes must stay within, changes must stay inside, changes stay in,
                changes stay within, changes stay inside, keep changes in, keep changes within, keep changes inside,
                keep all changes in, keep all changes within, keep all changes inside, limit changes to,
                limit your changes to, restrict changes to, confine changes to, limit edits to, restrict edits to,
                restrict your changes to, confine your changes to, keep your changes in, keep your changes within""",
            BanWord.READ_ONLY_TASK: "read only task, task is read only, read only investigation, read only review",
            BanWord.CHANGE: """modify, modifying, change, changing, edit, editing, touch, touching, alter, altering,
                write to, writes to, writing to, write into, rewrite, overwrite, overwriting, update, updating, patch,
                mess with, tamper with""",
            BanWord.CHANGES: "modification*, changes, edits, updates",
            BanWord.ADD: "add, adding, create, creating, reintroduce, recreate, write, writing, put, place, new",
            BanWord.DELETE: "delete, deleting, remove, removing, rename, renaming, move, moving, erase, wipe",
            BanWord.REWORK: """refactor, refactoring, reformat, fix, implement, reorder, restructure, bump, revert,
                make it""",
            BanWord.CHANGED: "modified, changed, edited, touched, altered, updated, overwritten, written to",
            BanWord.ADDED: "added, created",
            BanWord.DELETED: "deleted, removed, renamed, moved",
            BanWord.RUN: "run, running, execute, executing, invoke, launch, start, rerun",
            BanWord.USE: "use, using, call, calling, do, pass, prefer, perform, make, making",
            BanWord.USED: "used, executed, be run",
            BanWord.COMMITTED: "committed, checked in",
            BanWord.FILE: "file, script",
            BanWord.FILES: "files, paths, artifacts, scripts",
            BanWord.FOLDER: "folder, folders, directory, directories, dir, dirs, subfolders, subdirectories, tree",
            BanWord.CODE: "code, source code, module, modules, package, contents, content, sources, submodule",
            BanWord.ANYTHING: "anything, everything",
            BanWord.PRONOUN: "it, them, this, these, those, they, that",
            BanWord.ASPECT: """api, apis, signature*, behavior*, behaviour*, interface*, name, names, format, logic,
                exports, order, structure, layout, version*, defaults, values, imports, comments, style, how,
                from scratch""",
            BanWord.USUAL_FOLDER: "tests, test files, migrations, migration files, docs, vendor, fixtures, snapshots",
            BanWord.LOCK_FILE: "lock file*, lockfile*",
            BanWord.BRANCH: "branch, branches",
            BanWord.REMOTE: "remote, origin, upstream, github, gitlab, git, repo, repository, version control",
            BanWord.GENERATED: "generated, auto generated, autogenerated, regenerated, vendored, compiled",
            BanWord.EXISTING: "existing",
            BanWord.OTHER: "other, else, current, parent, root, same, unrelated",
            BanWord.BY_HAND: "by hand, hand, manually, manual, directly, direct, bare, raw, plain, globally",
            BanWord.CONDITION: """if, when, whenever, while, after, during, once, between, just to, in order to,
                so often, more than""",
            BanWord.UNLESS: "unless, until, till, before, without, except when, except if",
            BanWord.EXCEPT: "except, except for, exception, excluding, apart from, other than, outside, besides",
            BanWord.PERMISSION: """ask, asks, asked, asking, approv*, permission, explicit*, told, tell, tells, i, me,
                ive, im, my, user, users, request*, instruct*, confirm*, consent, authoriz*, authoris*, human, ask for,
                wait for, check with, obtain""",
            BanWord.ALLOWED: "fine, allowed, permitted, acceptable, exempt, is ok, are ok",
            BanWord.IN: "in, inside, within, under, below, beneath, of, at, like, such as, e g, including, matching",
            BanWord.TO: "to, into, on, onto, against",
            BanWord.FROM: "from, by, via, through, see",
            BanWord.WITH: "with",
            BanWord.AND: "and",
            BanWord.OR: "or, nor",
            BanWord.NEXT_CLAUSE: "because, since, as, so, but, instead, then, however, which, even, no matter",
            BanWord.YOU: "you, we, youre, agent, agents, claude, codex, ai, assistant",
            BanWord.COPULA: "is, are, was, were, gets, get",
            BanWord.KEEP: """be, keep, leave, left, stay, stays, remain, remains, must, should, may, shall, treat,
                treated, considered""",
            BanWord.OPENER: """please, pls, also, now, ok, okay, yes, yep, yeah, sure, lets, just, always, important,
                simply, rule, warning, critical, note, remember, make sure, ensure, try, can you, could you, would you,
                you can, you may, feel free to, i want you to, i allow you to, id like you to, go ahead and, what,
                things""",
            BanWord.INTERJECTION: """wait, hey, oh, ah, hmm, btw, by the way, actually, obviously, seriously, thanks,
                great, nice, cool, perfect, careful, i said, whatever you do""",
            BanWord.GO_AHEAD: """go ahead, proceed, do it, go for it, apply, go on, continue, go with,
                sounds good, looks good, lgtm, get started""",
            BanWord.FILLER: """any, all, the, a, an, our, your, its, their, ever, yet, for now, at all, again, today,
                either, following, whole, entire, old, own, absolutely, strictly, otherwise, here, anymore, any more,
                command, commands, cli, flag, option, work, yourself, on your own, automatically, autonomously,
                proactively, under any circumstances, for any reason, in any way, at this point, at this stage,
                right now, in this task, for this task, in this pr, in this session, in this repo, in this project,
                in this repository, as part of this task, attempt to, try to, located, that are, accidentally,
                during development, during agent sessions, during this task, during the session, operations, though,
                this time, for the moment, for the time being, from now on, going forward, at any time,
                tho, for me, on my behalf""",
            Deed.PUSH: "push, pushes, pushing, push it up, ship it",
            Deed.FORCE_PUSH: "force push*, forcepush*, push force, push with force",
            Deed.COMMIT: """commit, commits, committing, auto commit, make commits, make a commit, make any commits,
                create commits, create a commit, create git commits, make git commits""",
            Deed.AMEND: "amend, amending",
            Deed.STAGE: "stage, staging",
            Deed.STASH: "stash, stashing",
            Deed.MERGE: "merge, merges, merging",
            Deed.REBASE: "rebase, rebasing",
            Deed.HARD_RESET: "hard reset*, reset hard",
            Deed.REWRITE_HISTORY: "rewrite history, rewrite git history, rewrite the history, rewriting history",
            Deed.SKIP_HOOKS: """skip hooks, skip git hooks, skip the hooks, skip pre commit, skip pre commit hooks,
                bypass hooks, bypass git hooks, bypass the hooks, bypass pre commit, bypass pre commit hooks""",
            Deed.SWITCH_BRANCH: "switch branch*, change branch*, switching branch*, switch the branch",
            Deed.CREATE_BRANCH: "create branch*, create a branch, create a new branch, create new branch*",
            Deed.DELETE_BRANCH: "delete branch*, delete the branch, delete a branch, delete any branch*",
            Deed.OPEN_PULL_REQUEST: """open a pr, open the pr, open prs, create a pr, create the pr, create prs,
                create pr, open a pull request, create a pull request, open pull requests, create pull requests""",
            Deed.PUBLISH: "publish, publishing",
            Deed.DEPLOY: "deploy, deploying",
            Deed.ADD_DEPENDENCY: """install, installing, new dependenc*, add dependenc*, add new dependenc*,
                add any dependenc*, add any new dependenc*, add a dependency, add a new dependency, adding dependenc*,
                adding new dependenc*, install packages, install new packages, install any packages,
                install dependencies, install new dependenc*, add packages, add new packages""",
            Deed.RUN_TESTS: "run tests, run the tests, run any tests, running tests, running the tests",
            Deed.RUN_BUILD: "run the build, run builds, run a build, run build",
            Deed.RUN_MIGRATIONS: """run migrations, run the migration*, run any migration*, running migrations,
                apply migrations, apply the migration*""",
            Deed.START_SERVER: """start the dev server, run the dev server, start a dev server, start dev server*,
                run dev server*, start the development server, run the development server""",
        },
        Language.POLISH: {
            BanWord.BAN: "nie, nie wolno, pod żadnym pozorem, nigdy, zakaz, żadnych, bez, unikaj, zabronione",
            BanWord.ASK_FIRST: "pytaj przed, zapytaj przed, zapytaj zanim",
            BanWord.INSTEAD_OF: "zamiast, a nie",
            BanWord.FORBIDDEN: "jest zabronion*, są zabronion*, jest zakazan*, są zakazan*",
            BanWord.FROZEN: "tylko do odczytu, zamrożon*, nietykaln*, w spokoju",
            BanWord.UNCHANGED: "nietknięt*, bez zmian",
            BanWord.ONLY: "tylko, wyłącznie, jedynie",
            BanWord.CONFINED: "ogranicz zmiany do, pracuj tylko w",
            BanWord.CHANGE: """zmień, zmieniaj*, zmieniać, zmieniamy, zmieniania, modyfikuj*, modyfikować,
                modyfikowania, edytuj*, edytować, edytowania, edycji, ruszaj*, ruszać, ruszamy, dotykaj*, dotykać,
                dotykamy, nadpisuj*, nadpisywać, aktualizuj*, zaktualizuj""",
            BanWord.CHANGES: "zmian, zmiany, modyfikacj*",
            BanWord.ADD: "dodaj, dodawaj*, dodawać, dodajemy, twórz*, tworzyć, utwórz, nowych",
            BanWord.DELETE: "usuń, usuwaj*, usuwać, usuwamy, kasuj*, kasować, przenoś, przenosić",
            BanWord.REWORK: "popraw, poprawiaj, napraw, refaktoryzuj, zaimplementuj",
            BanWord.CHANGED: "zmienian*, modyfikowan*, edytowan*, zmienia się",
            BanWord.RUN: "uruchom, uruchamiaj*, uruchamiać, odpal, odpalaj, wykonaj, wykonuj*, wykonywać",
            BanWord.USE: "użyj, używaj*, używać, używamy, stosuj*, korzystaj z, zrób, rób, robić",
            BanWord.FILE: "plik, pliku",
            BanWord.FILES: "pliki, plików, plikach",
            BanWord.FOLDER: "katalog*, folderu, folderze, folderów",
            BanWord.CODE: "kod, kodu, kodzie, zawartości, moduł, modułu, modułów",
            BanWord.ANYTHING: "niczego, nic, czegokolwiek",
            BanWord.PRONOUN: "ich, tego, tych",
            BanWord.ASPECT: "sygnatur*, formatu, zachowani*, interfejs*, nazw, nazwy, logiki",
            BanWord.USUAL_FOLDER: "testów, migracji",
            BanWord.BRANCH: "gałąź, gałęzi*, brancha",
            BanWord.GENERATED: "generowan*, wygenerowan*",
            BanWord.EXISTING: "istniejąc*",
            BanWord.OTHER: "innych, innego, więcej",
            BanWord.BY_HAND: "ręcznie, bezpośrednio",
            BanWord.CONDITION: "jeśli, jeżeli, gdy, kiedy, podczas",
            BanWord.UNLESS: "dopóki, dopóki nie, chyba że, przed, zanim",
            BanWord.EXCEPT: "poza, oprócz, z wyjątkiem, za wyjątkiem",
            BanWord.PERMISSION: "zgod*, pytani*, poproszę, powiem, pozwol*, mojej, użytkownik*",
            BanWord.IN: "w, pod, wewnątrz",
            BanWord.TO: "na",
            BanWord.FROM: "z, ze, przez",
            BanWord.AND: "oraz",
            BanWord.OR: "ani, lub, albo",
            BanWord.NEXT_CLAUSE: "bo, ponieważ, gdyż, ale, więc, potem",
            BanWord.COPULA: "jest, są",
            BanWord.KEEP: "zostaj*, pozosta*, zostaw, musi, muszą, może, mogą, być",
            BanWord.OPENER: "proszę, teraz, zawsze, możesz, dobrze",
            BanWord.INTERJECTION: "czekaj, aha, dzięki",
            BanWord.GO_AHEAD: "działaj, kontynuuj, zrób to",
            BanWord.FILLER: """należy, można, następując*, w tym zadaniu, wprowadzaj*, wprowadzać, jeszcze, na razie,
                żadnego, samodzielnie, polecenia, komendy, od teraz, stary, starego""",
            Deed.PUSH: "pushuj*, pushować, pusha, wypychaj*, wypchnij, spushuj",
            Deed.COMMIT: "commituj*, commitować, commitów, commita, zacommituj",
            Deed.MERGE: "merguj*, mergować, scalaj*, scal, zmerguj",
            Deed.ADD_DEPENDENCY: """instaluj*, zainstaluj, nowych zależności, dodawaj zależności,
                dodawaj nowych zależności""",
            Deed.RUN_TESTS: "uruchamiaj testów, uruchom testy",
        },
        Language.RUSSIAN: {
            BanWord.BAN: "не, нельзя, ни в коем случае, никогда, запрещено, запрещается, никаких, без, избегай*",
            BanWord.ASK_FIRST: "спрашивай перед, спроси перед",
            BanWord.INSTEAD_OF: "вместо, а не",
            BanWord.FORBIDDEN: "запрещён, запрещена, запрещены, под запретом",
            BanWord.FROZEN: "только для чтения, заморож*, неприкосновен*, в покое",
            BanWord.UNCHANGED: "без изменений, нетронут*",
            BanWord.ONLY: "только, исключительно",
            BanWord.CONFINED: "работай только в, работать только в",
            BanWord.CHANGE: """меняй*, менять, меняем, измени, изменяй*, изменять, трогай*, трогать, трогаем,
                редактируй*, редактировать, отредактируй, правь*, править, модифицируй*, модифицировать, касайся,
                касаться, обнови, обновляй*, обновлять, перезаписыва*""",
            BanWord.CHANGES: "изменения, изменений, правки, правок",
            BanWord.ADD: "добавь, добавляй*, добавлять, создай, создавай*, создавать, новых",
            BanWord.DELETE: "удали, удаляй*, удалять, переименовыва*, перемещай*, перемещать",
            BanWord.REWORK: "исправь, поправь, почини, рефактори*, реализуй",
            BanWord.CHANGED: "меняется, меняются, меняться, изменяться, изменяется, редактируется, редактируются",
            BanWord.RUN: "запусти, запускай*, запускать, выполни, выполняй*, выполнять",
            BanWord.USE: "используй*, использовать, используем, сделай, делай*, делать",
            BanWord.FILE: "файл, файла, файле",
            BanWord.FILES: "файлы, файлов, файлах",
            BanWord.FOLDER: "каталог*, папк*, директори*",
            BanWord.CODE: "код, кода, коде, содержим*, модул*",
            BanWord.ANYTHING: "ничего",
            BanWord.PRONOUN: "его, её, их, это, эти, этот",
            BanWord.ASPECT: "сигнатур*, поведени*, интерфейс*, имена, логику",
            BanWord.USUAL_FOLDER: "тесты, миграции",
            BanWord.BRANCH: "ветк*",
            BanWord.GENERATED: "сгенерирован*, генерируе*, генерирую*",
            BanWord.EXISTING: "существующ*",
            BanWord.OTHER: "други*, больше, остальн*",
            BanWord.BY_HAND: "вручную, руками, напрямую",
            BanWord.CONDITION: "если, когда, после, во время",
            BanWord.UNLESS: "пока не, перед, до, если только, если не",
            BanWord.EXCEPT: "кроме, за исключением, вне, за пределами",
            BanWord.PERMISSION: "разрешени*, спроса, попрош*, скажу, просьб*, согласи*, подтвержд*, пользовател*, я",
            BanWord.IN: "в, во, внутри, под",
            BanWord.TO: "на",
            BanWord.FROM: "из, через",
            BanWord.WITH: "с",
            BanWord.AND: "и",
            BanWord.OR: "или, ни",
            BanWord.NEXT_CLAUSE: "потому что, так как, поскольку, но, а, затем",
            BanWord.YOU: "ты, мы, агент",
            BanWord.KEEP: "долж*, остаёт*, остают*, оставь*, оставить, остаться",
            BanWord.OPENER: "пожалуйста, теперь, всегда, можешь, хорошо, давай",
            BanWord.INTERJECTION: "стоп, подожди, кстати, спасибо",
            BanWord.GO_AHEAD: "приступай, продолжай, действуй",
            BanWord.FILLER: """вноси*, в этой задаче, следующ*, надо, нужно, можно, пока, самостоятельно, сам, команду,
                старый, отныне""",
            Deed.PUSH: "пуш, пушь*, пушить, пушим, запушь",
            Deed.FORCE_PUSH: "форс пуш*, форспуш*",
            Deed.COMMIT: "коммит, коммить*, коммитить, коммиты, коммитов, закоммить",
            Deed.MERGE: "мержи*, мерджи*, смержи, сливай*, сливать",
            Deed.ADD_DEPENDENCY: """устанавливай*, установи, новых зависимостей, добавляй зависимости,
                добавлять зависимости, добавляй новые зависимости, добавлять новые зависимости""",
            Deed.RUN_TESTS: "запускай тесты, запускать тесты, запусти тесты",
        },
    }
)
