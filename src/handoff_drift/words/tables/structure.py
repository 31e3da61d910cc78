"""Headings, labels, table columns and placeholders."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class Role(StrEnum):
    CRITERION = "criterion"
    CONSTRAINT = "constraint"
    EXCLUDED = "excluded"
    REJECTED = "rejected"
    ATTEMPT = "attempt"
    DECISION = "decision"
    DONE = "done"
    STATE = "state"
    TESTS = "tests"
    NEXT = "next"
    OTHER = "other"
    REQUIREMENT = "requirement"
    GOAL = "goal"
    WORK = "work"
    # "Optional", "No longer needed", "REMOVED Requirements".
    DROPPED = "dropped"
    # Only a reply's headings give these: "Changes", "If time allows".
    CHANGES = "changes"
    CONDITIONAL = "conditional"


class HeadingFiller(StrEnum):
    FILLER = "filler"
    AND = "and"


class Approach(StrEnum):
    NOUN = "noun"


class WorkTitle(StrEnum):
    TASK = "task"
    STAGE = "stage"


class Label(StrEnum):
    REASON = "reason"
    DETAIL = "detail"


class CommandLabel(StrEnum):
    COMMAND = "command"


class Column(StrEnum):
    ASIDE = "aside"
    EXTRA = "extra"
    FILE = "file"
    APPROACH = "approach"
    TEXT = "text"


class Placeholder(StrEnum):
    EMPTY = "empty"
    NOTHING = "nothing"
    NONE = "none"
    YET = "yet"


HEADINGS = Lexicon(
    {
        Language.ENGLISH: {
            Role.CRITERION: """acceptance criteri*, success criteri*, exit criteri*, completion criteri*,
                done criteri*, definition of done, definition of success, done when, complete when, done means,
                done looks like, success looks like, acceptance conditions, acceptance checklist,
                acceptance checks, acceptance scenarios, verification criteri*, validation criteri*""",
            Role.CONSTRAINT: """constraints, invariants, guardrails, guard rails, hard rules, ground rules,
                agent rules, rules for the next agent, rules for the agent, non negotiable*, scope boundar*,
                user directives, standing instructions""",
            Role.EXCLUDED: """out of scope, not in scope, non goal*, nongoal*, wont have, wont do, what not to do,
                do not touch, dont touch, do not change, do not modify, must not do, off limits, not doing,
                things to avoid, anti goals, do not redo, do not do, dont do, not to touch, not to modify,
                not to change, must not change, protected files, protected paths""",
            Role.REJECTED: """rejected, ruled out, dead end*, didnt work, did not work, doesnt work, does not work,
                hasnt worked, not worked, failed approach*, failed attempt*, failed experiment*, what failed,
                that failed, tried and failed, abandoned approach*, discarded approach*, discarded option*,
                discarded idea*, approaches to avoid, do not retry, dont retry, not to retry, not to try,
                do not repeat, decided against, not chosen, not taken, alternatives, options considered,
                considered options""",
            Role.ATTEMPT: """was tried, we tried, i tried, been tried, things tried, already tried,
                approaches tried, tried approach*, attempted approach*, approaches attempted, attempted fix*,
                attempted solution*, was attempted, previous attempts""",
            Role.DECISION: "decisions, decision log, design choices",
            Role.REQUIREMENT: "functional requirements, non functional requirements, nonfunctional requirements",
            Role.GOAL: "big picture",
            Role.DROPPED: "removed requirements, renamed requirements, future requirements",
            Role.DONE: """files changed, files modified, files touched, files created, files added, files updated,
                files deleted, files removed, files edited, files affected, files delivered, files written,
                changed files, modified files, touched files, created files, new files, added files, updated files,
                deleted files, removed files, edited files, affected files, file impact, file changes,
                changed paths, file list, files i changed, files we changed, files in flight""",
            Role.STATE: "current state, current status, test status, where we are",
            Role.TESTS: "test command*, test plan, how to test, how to verify, running tests",
            Role.NEXT: "next step*, next action*, first action, try next",
            Role.OTHER: """known limitations, known issues, what worked, open questions, change history, changelog,
                key files, read first, files to read, files read, files examined, files reviewed, files to modify,
                files to change, files to create, in scope, pending decisions, open decisions, decisions needed,
                not done, not completed, lessons learned, key entities, glossary""",
        },
        Language.POLISH: {
            Role.CRITERION: """kryteri* akceptacji, kryteri* akceptacyjn*, kryteri* sukcesu, kryteri* odbioru,
                kryteri* ukończenia, warunki akceptacji, warunki odbioru, warunki ukończenia, definicja ukończenia,
                definicja gotowości, gotowe gdy""",
            Role.CONSTRAINT: "ograniczenia, niezmienniki",
            Role.EXCLUDED: "poza zakresem, czego nie robić, nie ruszać, nie zmieniać, nie cele",
            Role.REJECTED: """odrzucon*, odrzucil*, wykluczon*, ślepe uliczki, ślepe zaułki, nie zadziałał*,
                nie działało, nie sprawdził*, nieudane próby, nieudane podejścia, alternatywy, rozważane opcje""",
            Role.ATTEMPT: "co próbowano, czego próbowa*, wypróbowan*",
            Role.DECISION: "decyzje",
            Role.DONE: """zmienione pliki, zmodyfikowane pliki, nowe pliki, dodane pliki, usunięte pliki,
                utworzone pliki, pliki zmienione, pliki zmodyfikowane""",
            Role.STATE: "aktualny stan, obecny stan, bieżący stan, stan obecny, stan bieżący, stan aktualny",
            Role.TESTS: "polecenie test*, komenda test*, jak testować",
            Role.NEXT: "następn* krok*, kolejn* krok*, dalsze kroki, co dalej",
            Role.OTHER: "znane ograniczenia, co zadziałało, otwarte pytania, historia zmian, kluczowe pliki",
        },
        Language.RUSSIAN: {
            Role.CRITERION: """критери* приёмки, критери* успеха, критери* готовности, критери* завершения,
                критери* принятия, критери* выполнения, условия приёмки, определение готовности, готово когда""",
            Role.CONSTRAINT: "ограничения, инварианты",
            Role.EXCLUDED: """вне рамок, за рамками, вне скоупа, вне объёма, не входит, не цели, не будем делать,
                чего не делать, что не делать, не трогать, чего делать нельзя, что делать нельзя""",
            Role.REJECTED: """отклонён*, отклонил*, отвергнут*, отвергли, отброшен*, отказались, не сработал*,
                не работает, не подошл*, тупики, тупиков*, неудачные попытки, неудачные подходы, альтернативы,
                рассмотренные варианты""",
            Role.ATTEMPT: "что пробовал*, уже пробовал*",
            Role.DECISION: "решения",
            Role.DONE: """изменённые файлы, затронутые файлы, новые файлы, созданные файлы, удалённые файлы,
                добавленные файлы, файлы изменены, изменения в файлах""",
            Role.STATE: "текущее состояние, текущий статус",
            Role.TESTS: "команда тест*, команда для тест*, тестов* команд*, запуск тестов, как проверить",
            Role.NEXT: "следующ* шаг*, дальнейшие шаги, что дальше",
            Role.OTHER: "известные ограничения, что сработало, открытые вопросы, история изменений, ключевые файлы",
        },
        Language.OTHER: {
            Role.CRITERION: """criterios de aceptación, criterios de éxito, definición de hecho,
                definición de terminado, critérios de aceit*, critérios de sucesso, critères dacceptation,
                critères de réussite, critères de succès, akzeptanzkriterien, abnahmekriterien, erfolgskriterien,
                критерії прийм*, критерії прийн*, 验收标准, 验收条件, 验收准则, 成功标准, 完成标准, 完成条件,
                完成定义, 驗收標準, 驗收條件, 受け入れ基準, 受け入れ条件, 受入基準, 受入条件, 完了条件, 完了基準,
                成功基準, 완료 조건, 완료 기준, 수용 기준, 인수 조건, 인수 기준, 성공 기준""",
            Role.CONSTRAINT: """restricciones, restrições, invariantes, contraintes, einschränkungen,
                randbedingungen, обмеження, 约束, 約束, 不变量, 红线, 制約, 제약*""",
            Role.EXCLUDED: """fuera de alcance, fuera del alcance, no objetivos, fora de escopo, fora do escopo,
                hors périmètre, hors scope, nicht ziele, nicht im umfang, 非目标, 非目標, 不在范围, 范围外, 不做,
                禁止事项, 禁止事項, 対象外, スコープ外, やらないこと, 범위 외, 범위 밖, 비목표, 제외 범위,
                금지 사항, 하지 말*""",
            Role.REJECTED: """rechazad*, descartad*, alternativas, no funcionó, rejeitad*, não funcionou, rejeté*,
                écarté*, verworfen*, abgelehnt*, sackgassen, відхилен*, 否决, 否決, 弃选, 备选, 被拒, 放弃的,
                已排除, 失败的尝试, 失败的方案, 替代方案, 却下, 不採用, 代替案, 기각*, 거부된, 폐기*, 실패한 접근*,
                실패한 시도*, 대안""",
            Role.DECISION: """decisiones, decisões, entscheidungen, рішення, 决策, 決策, 関連決定, 決定事項,
                결정 사항, 결정사항, 주요 결정""",
            Role.DONE: """archivos modificados, archivos creados, archivos afectados, archivos cambiados,
                ficheros modificados, ficheros afectados, ficheros creados, arquivos modificados,
                arquivos alterados, arquivos criados, fichiers modifiés, fichiers créés, geänderte dateien,
                змінені файли, 影响范围, 修改的文件, 修改文件, 变更文件, 文件变更, 改动文件, 涉及文件, 新增文件,
                文件清单, 変更ファイル, 変更したファイル, 修正ファイル, 수정된 파일, 변경된 파일, 변경 파일,
                수정 파일, 수정한 파일, 변경한 파일, 생성된 파일""",
            Role.STATE: "estado actual, estado atual, état actuel, aktueller stand, 当前状态, 現在の状態, 현재 상태",
            Role.NEXT: """próxim* pas*, siguiente* paso*, prochaine* étape*, nächste* schritt*, 下一步,
                次のステップ, 다음 단계""",
        },
    }
)

BARE_HEADINGS = Lexicon(
    {
        Language.ENGLISH: {
            Role.CRITERION: "acceptance, criteria, criterion, ac, acs, dod",
            Role.REQUIREMENT: "requirements, requirement, must have, must haves",
            Role.GOAL: "goal, goals, objective, objectives, mission, aim, what changes",
            Role.CONSTRAINT: "constraint, rules, rule, boundaries, restrictions, invariant, guardrail",
            Role.EXCLUDED: "do not, dont, donts, do nots, never, avoid, forbidden, prohibited, must not, exclusions",
            Role.REJECTED: "rejections, alternative, discarded, abandoned, dismissed, declined, no go",
            Role.ATTEMPT: "tried, attempt, attempts, attempted",
            Role.DECISION: "decision, decided, chosen, chose, choice, choices, selected, adopted, accepted",
            Role.DONE: "done",
            Role.WORK: """completed, accomplished, finished, changes, changed, work done, work completed,
                completed work, progress, implemented""",
            Role.STATE: "state, status",
            Role.TESTS: "test, tests, testing, verification, validation, verify, command, commands",
            Role.NEXT: "next, todo, to do, remaining, plan, going forward",
            Role.OTHER: "notes, note, context, background, summary, references, gotchas, risks, blockers, examples",
        },
        Language.POLISH: {
            Role.CRITERION: "kryteria, kryterium, kryteriów",
            Role.REQUIREMENT: "wymagania, wymaganie",
            Role.GOAL: "cel, cele",
            Role.CONSTRAINT: "ograniczenie, zasady, zasada, reguły, granice",
            Role.EXCLUDED: "zakazy, nie wolno, nigdy, zabronione",
            Role.REJECTED: "porzucone, alternatywa",
            Role.ATTEMPT: "próby, próba",
            Role.DECISION: "decyzja, wybran*, wybór, przyjęt*, ustalenia",
            Role.DONE: "zrobione, wykonane, gotowe",
            Role.WORK: "ukończone, zmiany, zmieniło, zrobiono, postęp",
            Role.STATE: "stan",
            Role.TESTS: "testy, weryfikacja, polecenie, komenda",
            Role.NEXT: "dalej, do zrobienia",
            Role.OTHER: "notatki, uwagi, kontekst, podsumowanie, ryzyka",
        },
        Language.RUSSIAN: {
            Role.CRITERION: "критерии, критерий, критериев, приёмка",
            Role.REQUIREMENT: "требования, требование",
            Role.GOAL: "цель, цели",
            Role.CONSTRAINT: "ограничение, правила, правило, границы",
            Role.EXCLUDED: "запреты, запрещено, нельзя, не делать, никогда",
            Role.REJECTED: "альтернатива, отказ",
            Role.ATTEMPT: "попытки, попытка, пробовали",
            Role.DECISION: "решено, выбран*, выбрали, выбор, принято",
            Role.DONE: "сделано, выполнено, готово",
            Role.WORK: "завершено, изменения, изменилось, изменено, прогресс",
            Role.STATE: "состояние, статус",
            Role.TESTS: "тесты, проверка, тестирование, команда",
            Role.NEXT: "далее, дальше, план, осталось",
            Role.OTHER: "заметки, примечания, контекст, итоги, риски",
        },
        Language.OTHER: {
            Role.CRITERION: "criterios, critères, kriterien, 验收, 驗收",
            Role.REQUIREMENT: """requisitos, requisitos funcion*, requisitos no funcion*, requisitos não funcion*,
                exigences, anforderungen, вимоги, 需求, 功能需求, 要件, 機能要件, 요구사항, 요구 사항""",
            Role.GOAL: "objetivo, objetivos, objectif, objectifs, ziel, ziele, мета, 目标, 目標, 目的, 목표",
            Role.CONSTRAINT: "reglas, regras, règles, regeln, 规则, 限制, 边界, ルール, 규칙",
            Role.EXCLUDED: "no hacer, prohibido, 禁止, 不要",
            Role.DECISION: "决定, 決定, 결정",
            Role.DONE: "hecho, feito, fait, erledigt",
            Role.WORK: "completado, cambios, 已完成, 完了, 완료",
        },
    }
)

HEADING_FILLERS = Lexicon(
    {
        Language.ENGLISH: {
            HeadingFiller.FILLER: """the, a, my, our, key, main, primary, overall, current, original, hard,
                important, critical, strict, explicit, explicitly, project, task, session, this, so far, made,
                what, was, is, we, i, have, has, been, already, recently, recent, user, users, to follow, working,
                final, safety, technical, functional, design, architecture, verbatim, approach, approaches, option,
                options, considered, list, all, active, statement, operating, added, modified, previously, previous,
                other, security, performance, product, core""",
            HeadingFiller.AND: "and, or, vs, plus",
        },
        Language.POLISH: {
            HeadingFiller.FILLER: """główn*, kluczow*, twarde, zadania, sesji, podejści*, rozwiązani*, co, się,
                moje, nasze, pracy""",
            HeadingFiller.AND: "i, oraz",
        },
        Language.RUSSIAN: {
            HeadingFiller.FILLER: """основн*, ключев*, главн*, жёстк*, задачи, сессии, подход*, вариант*, что, уже,
                мои, наши, работы""",
            HeadingFiller.AND: "и",
        },
        Language.OTHER: {
            HeadingFiller.FILLER: "已, 的, 方案, 方法, 条件, 事项, した, 案, 접근, 방법, 방안",
            HeadingFiller.AND: "y, e, et, und, 与, 和, 及, と, 및",
        },
    }
)

# What a heading with "rejected" or "failed" in it must be about, to head a list of rejections.
APPROACHES = Lexicon(
    {
        Language.ENGLISH: {
            Approach.NOUN: """what, why, thing*, approach*, option*, alternative*, idea*, design*, solution*, fix,
                fixes, hypothes*, path, paths, strateg*, proposal*, plan, plans, librar*, tool*, technolog*,
                method*, technique*, pattern*, direction*, candidate*, suggestion*, experiment*, attempt*,
                dead end*, tried, cause*, theor*, architecture*, implementation*, variant*""",
        },
        Language.POLISH: {
            Approach.NOUN: """co, czego, podejś*, rozwiązan*, opcj*, pomysł*, wariant*, alternatyw*, próba, próby, prób,
                hipotez*""",
        },
        Language.RUSSIAN: {
            Approach.NOUN: "что, чего, подход*, решени*, вариант*, иде*, альтернатив*, попыт*, гипотез*",
        },
        Language.OTHER: {
            Approach.NOUN: """lo que, que, enfoque*, opci*, opç*, alternativa*, alternativen, abordage*, soluci*,
                soluç*, approche*,
                piste*, ansätze, ansatz, ideen, lösung*, підход*, варіант*, 접근*, 방안, 방법, 대안, 시도*""",
        },
    }
)

# Before a number, these title a piece of the plan.
WORK_TITLES = Lexicon(
    {
        Language.ENGLISH: {WorkTitle.TASK: "task, step, chunk", WorkTitle.STAGE: "phase, stage, milestone"},
        Language.POLISH: {WorkTitle.TASK: "zadanie, krok", WorkTitle.STAGE: "faza, etap"},
        Language.RUSSIAN: {WorkTitle.TASK: "задача, шаг", WorkTitle.STAGE: "фаза, этап"},
        Language.OTHER: {WorkTitle.TASK: "tarea, tarefa, tâche, aufgabe", WorkTitle.STAGE: "fase, etapa"},
    }
)

LABELS = Lexicon(
    {
        Language.ENGLISH: {
            Label.REASON: "why, reason, reasons, reasoning, rationale, why not, why rejected, why it failed",
            Label.DETAIL: """detail, details, note, notes, because, evidence, result, outcome, problem, issue,
                cause, pros, cons, pro, con, impact, example, verify, verification, error, lesson, trade off,
                tradeoff""",
        },
        Language.POLISH: {
            Label.REASON: "dlaczego, powód, przyczyna, uzasadnienie",
            Label.DETAIL: "szczegół*, uwaga, wynik, skutek, wady, zalety, przykład",
        },
        Language.RUSSIAN: {
            Label.REASON: "почему, причина, причины, обоснование",
            Label.DETAIL: "детал*, подробност*, примечание, результат, итог, минусы, плюсы, проблема, пример",
        },
        Language.OTHER: {
            Label.REASON: "motivo, razón, raison, grund, 原因, 理由, 이유",
        },
    }
)

TEST_LABELS = Lexicon(
    {
        Language.ENGLISH: {
            CommandLabel.COMMAND: "test command*, tests command",
        },
        Language.POLISH: {
            CommandLabel.COMMAND: "polecenie test*, komenda test*",
        },
        Language.RUSSIAN: {
            CommandLabel.COMMAND: "команда тест*, команда для тест*, тестов* команд*",
        },
    }
)

COLUMNS = Lexicon(
    {
        Language.ENGLISH: {
            Column.ASIDE: "no, nr, num, number, id, status, state, result, met, done",
            Column.EXTRA: """type, kind, category, group, area, section, source, line, location, evidence,
                verified, verification, test, tests, progress, priority""",
            Column.FILE: "file, files, path, paths, filename, file path",
            Column.APPROACH: "approach, approaches, option, alternative, idea",
            Column.TEXT: "text, item, wording, description, why, reason, notes, exact text, exact wording",
        },
        Language.POLISH: {
            Column.ASIDE: "lp, numer, stan, wynik",
            Column.EXTRA: "typ, rodzaj, kategoria, źródło, obszar",
            Column.FILE: "plik, pliki, ścieżka",
            Column.APPROACH: "podejście, wariant, opcja, pomysł",
            Column.TEXT: "treść, opis, powód, dlaczego, uwagi",
        },
        Language.RUSSIAN: {
            Column.ASIDE: "номер, статус, состояние, результат",
            Column.EXTRA: "тип, вид, категория, источник, раздел",
            Column.FILE: "файл, файлы, путь",
            Column.APPROACH: "подход, вариант, идея",
            Column.TEXT: "текст, описание, причина, почему, формулировка",
        },
        Language.OTHER: {
            Column.FILE: "archivo, fichero, arquivo, fichier, datei, 文件, ファイル, 파일",
        },
    }
)

PLACEHOLDERS = Lexicon(
    {
        Language.ENGLISH: {
            Placeholder.EMPTY: "none, n a, na, tbd, tba, to be decided, to be determined, not applicable, not yet",
            Placeholder.NOTHING: "nothing, todo, to do, empty",
            Placeholder.NONE: "no",
            Placeholder.YET: """yet, so far, this session, documented, recorded, identified, known, specified,
                stated, listed, given, currently, at this time, for now, to report, in this session, noted,
                defined""",
        },
        Language.POLISH: {
            Placeholder.EMPTY: "brak, nic, do ustalenia, do uzupełnienia, nie dotyczy, żadnych, nie ma",
            Placeholder.YET: "na razie, jeszcze, dotąd, w tej sesji",
        },
        Language.RUSSIAN: {
            Placeholder.EMPTY: "нет, ничего, отсутству*, пусто, уточняется, не определен*",
            Placeholder.YET: "пока, ещё, в этой сессии",
        },
        Language.OTHER: {
            Placeholder.EMPTY: "ninguno, ninguna, nenhum, aucun, keine, 无, 暂无, なし, 없음",
        },
    }
)
