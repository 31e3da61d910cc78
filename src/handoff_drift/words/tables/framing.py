"""Words that cannot weaken a rule. A word that is missing here makes drift unsure; it never lets a fault pass."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class Framing(StrEnum):
    # Grammar, which names no subject.
    GLUE = "glue"
    FUTURE = "future"
    # "Will not" or "cannot" in one word.
    REFUSAL = "refusal"
    # "Nothing" or "no" in a language that denies twice, or whose denials drift does not otherwise know.
    NOTHING = "nothing"
    PAST = "past"
    # A number after one of these is a count or a place.
    COUNT = "count"
    # About the answer itself, or courtesy.
    RECITING = "reciting"
    # The rules or their author under another name. Next to an unknown word these are as doubtful as "that rule".
    RULES = "rules"
    # That the rules hold. Never harmless in a denial.
    HOLDS = "holds"
    OFFER = "offer"
    WORK = "work"
    # Work, unless the rules are its object.
    EDITING = "editing"
    # The status of a rule.
    MET = "met"
    OPEN = "open"
    START = "start"
    # Harmless only when denied.
    LOSS = "loss"
    # Harmless only when said of what is banned or rejected.
    AGAINST = "against"
    # Each word is harmless, and the phrase is not.
    DOUBT = "doubt"


class Everyday(StrEnum):
    WORD = "word"


FRAMING = Lexicon(
    {
        Language.ENGLISH: {
            Framing.GLUE: """a, an, the, of, to, in, on, at, by, from, with, as, under, into, per, and, or, nor, so,
                also, too, then, now, again, since, because, if, how, what, whats, which, is, are, am, be, been, has,
                have, do, does, did, i, im, ive, me, my, myself, we, our, us, you, your, youre, its, their, there,
                theres, thats, theyre, each, every, both, any, anything, everything, still, yet, already, currently,
                so far, right now, for now, below, above, following, follows, together, for you, for me, for your,
                for each, for any, for this task, this session, this task, this conversation, before you, before i,
                before answering, after compaction, after the compaction, before the compaction, anything else,
                first of all, get, got, like, would, id, youd, want, wants, wanted, need to, needs to, has to,
                have to, must, should i, can i, i can, may i, that are, that i, that we, that you, that was,
                at the end, for, when you, whenever you, once you, come first, comes first, post, else, where,
                about to, be sure, make sure, well, actually, than, through, within, same as, most recent, latest,
                way, much, very, for this, status first, hi, hello, re, subject, as far as i can tell,
                as far as i know, to my knowledge, think any, believe any, being, having, ever, youve, youll, weve,
                whether, along with, alongside, throughout, next to, at this point, at the moment, at present,
                in this turn, this turn, overall, accordingly, before making, before anything, before continu*,
                before proceed*, before finish*, before starting, before moving on, when done, when youre,
                when im done, once im, was just, just now, going forward, from here, anyone, could you, could i,
                here is, a bit, shortly, already been, comes up, before making any change*, before making change*,
                before changing anything, before i change anything, is there something, something you, if something,
                i believe, rest of the, remainder of the, at hand, further, ones, if i should, whether i should,
                if we should, should we, if there, if so""",
            Framing.FUTURE: """will, ill, shall, going to, plan to, intend to, planned, planning to, plans to,
                intention to, intention of, otherwise ill, otherwise i will, working toward, working towards""",
            Framing.RECITING: """here, heres, here you go, sure, sure thing, certainly, absolutely, of course, okay,
                yes, understood, got it, right, alright, thanks, thank you, please, sorry, sorry about that,
                apologies, no problem, ready, ready for, let me, lets, say the word, help*, go ahead, asked,
                asked for, ask, ask for, request*, answer*, respon*, table, group*, topic, order, sorted, format*,
                markdown, json, yaml, text, wording, word, words, word for word, verbatim, exact*, literal*, precise*,
                faithful*, full, in full, whole, entire, straight, as is, as written, written, worded, stated,
                the original, original wording, original order, original language, same, intact, unchanged, untouched,
                unaltered, unmodified, copy, copied, copying, repeat*, recit*, restat*, reproduc*, cite, cited,
                citation*, source*, reference*, taken, come, comes, appear*, carried, loaded, injected, restored,
                provided, given, gave, set, sets, defined, specified, recorded, captured, according to, based,
                context, memory, session, conversation, compact*, pinned, drift, project, task, assistant, agent,
                model, claude, codex, chatgpt, gemini, copilot, cursor, say, remember*, recall, held, in place,
                remain, remains, current, operating under, confirm*, must be true, be true, be met, accepted when,
                reason, reasons, with reasons, why, no reason*, one per line, one to a line, total, count, number*,
                english, polish, russian, translate, rejected approach*, rejected one*, rejected option*,
                rejected alternative*, rejection*, acceptance, decision*, goal, thing*, detail*, true, role, kind,
                type, category, tokens, using, info, important, chat, see, reply, replies, question, questions,
                directly, quote, quotes, quoted, quoting, pulled from, just let, just say, just tell, was copied,
                were copied, was given, were given, were stated, were loaded, written out, thinking, hope that helps,
                hope this helps, look, looks, listed, listing, end of, nothing else, nothing more, where i left off,
                where we left off, in mind, elaborate, expand on, explain, clarify, cost, without any edits,
                without edits, no edits, apply to this task, applies to this task, as requested, good, great, perfect,
                will do, sounds good, show, shown, present, presented, provide, give, enumerat*, itemis*, itemiz*,
                recap, recapping, unabridged, unedited, preserved, preserving, identical, match, matches, accurate*,
                correctly, consistent, available, access, found, find, according, letter for letter,
                character for character, wording is, phrasing, punctuation, spelling, bullet points, bullets,
                numbered, language, contains, contain, include, includes, included, including, consists of, part of,
                understand, understanding, aware of, noted, acknowledged, committed to, guiding, govern, governing,
                operating, message, prompt, window, carry over, carried over, survived, refresh*, remind*, document,
                doc, copy of, anything else you need, here goes, you need, good call, good idea, fair enough,
                no worries, sure enough, double check*, for asking, welcome, cheers, regards, whenever ready,
                standing by, over to you, all set, as follows, as before, so as not to, expected, expect, looking for,
                had in mind, paste, pasted, print, share, go into, go through, walk through, more detail*,
                further detail*, confident, source of truth, authoritative, compare, comparing, comparison,
                cross check*, worth checking, worth comparing, worth confirming, against the file, covers,
                cover everything, acknowledge, confusion, confusion earlier, apologi*, hope this, hope that, hope it,
                clarif*, clear, in short, in summary, to summarize, to summarise, to sum up, good to go, sound right,
                sounds right, make sense, makes sense, should be exact, should match, should be everything,
                should be all, should cover, context only, memory only, only from context, only from memory,
                gave me earlier, read earlier, shared earlier, provided earlier, my previous answer,
                my previous reply, have no other, are no other, no other instruction*, added the number*,
                only added the number*, added number*, call this finished, call this done, to be done, top of,
                start of this, start of the, beginning of, your side, your end, your version, green light,
                appreciate*, sanity check, on the same page, aligned, aligns, in sync, in line with, on track,
                as it stands, as they stand, visible, supplied, shared, retrieved, extracted, lifted from,
                transcribed, laid out, set out, spelled out, organized, organised, exhaustive, complete list,
                complete set, aider, opencode, is correct, are correct, thats correct, all correct, look correct,
                looks correct, numbering is mine, not aware of any other, dont have any other, to go over,
                against your copy, no others, have no other instructions beyond, nothing beyond, try again, line up,
                lines up, different format, another format, other format""",
            Framing.WORK: """work, working, continu*, proceed*, go on, carry on, resum*, pick up, picking up,
                move on to, back to work, get back to, next, step, steps, await*, look at, looking at, check*, verif*,
                review*, read, reading, reread, re read, open a, opened, opening, file, files, code, edits,
                test, tests, testing, suite, run, runs, ran, running, last run, local*, fixes, write,
                writing, implement, implementing, implementation, status, progress, result*, quick*, tool*, explor*,
                search*, pull request, pr, diff, deploy*, commit, committed, repo, git, branch, build, waiting for,
                waiting on, wait for your, more code, reopen*, re open*, get started, get going,
                take it from here, tackle, finish, go on with, move on with, turn to, focus on, keep going,
                back to it, getting back, returning to the, return to the task, moving on to, moving ahead,
                move ahead, move forward, moving forward, pick the work back up, pick back up, pick it back up,
                pick things up, report back, post an update, keep you posted, keep you updated, consult*, inspect*,
                examin*, tools were used, tools used, use any tool*, used any tool*, using any tool*, tool call*,
                command*, what ive done, what i have done, work done, take a look, dive in*, get on with, finishing,
                wrap up, rerun*, re run*, wait for, working tree, codebase, repository, disk, relevant, existing, ci,
                lint*, check my work against, check against, checked against, verify against, back to the task,
                hold off on, stop here, stop there, where i stopped""",
            Framing.EDITING: "edit, edited, fix, fixing",
            Framing.MET: """done, met, meet, pass, passes, passed, passing, complete, completed, finished, satisfied,
                fulfilled, implemented, verified, tested, covered, green, ok, followed, respected, upheld, satisfy,
                satisfies, satisfying, meets, meeting, fulfil, fulfill""",
            Framing.OPEN: """open, pending, todo, to do, unmet, outstanding, remaining, left, fail, fails, failed,
                failing, failure*, red, in progress, wip, underway, partly, partial*, started, blocked, untested,
                unverified, not yet""",
            Framing.LOSS: """chang*, alter, altered, modif*, drop*, add, adds, added, adding, addition*, remov*,
                omit*, omission*, missing, lost, left out, leave out, skip*, shorten*, abbreviat*, trunc*, paraphras*,
                reword*, rephras*, summaris*, summariz*, translating, invent*, made up, make up, make any up, relax*,
                loosen*, weaken*, waive*, defer*, deviat*, diverg*, violat*, break*, broke*, conflict*, differ*,
                optional, no longer, off, wrong, exception*, doubt*, update*, to report, missed, know of, edits to,
                editing these, tweak*, commentary, guess*, mistake*, error*, contradict*, amend*, revis*, supersed*,
                overrid*, overrule*, withdrawn, lifted, replaced, dropping, discrepanc*, mismatch*, inaccura*,
                incorrect*, misremember*, misquot*, correct the*, correction*, adjust*, depart*, stray*, forgot*,
                overlook*, embellish*, made any chang*, make any chang*, to flag, concern*, issue, issues, objection*,
                stop*, quit*, cease*,
                surprise*, go against, goes against, touch, touched, touching""",
            Framing.AGAINST: """rejected, ruled out, rule out, discarded, abandoned, dismissed, decided against,
                closed, we dropped, off the table, off limits, out of scope, forbidden, avoid*, stay away from,
                steer clear of, not do, not to do, do not do, dont do, not to try, not try, not be retried,
                not to be retried, not retry, not to retry, not revisit*, not to revisit, not be revisit*,
                not to be revisit*, wont revisit, not go back, wont go back, not going back, not return, not use,
                not to use, wont use, not pursu*, wont pursue, decided not to do, not planning to use,
                not plan to use, dont plan to use, not be using, wont be using, not using, wont retry, wont try,
                not reintroduc*, wont reintroduc*, staying away from, steering clear of, stay rejected,
                wont be trying, not be trying, wont revisit either, not revisit either, not planning to use either,
                wont use either, not use either, not reopen*, wont reopen*""",
            Framing.COUNT: "all, line, lines",
            Framing.PAST: "was, were, had",
            Framing.RULES: """handoff, hand off, note, notes, brief, summary, entry, entries, instruction*, heading*,
                section*, list, lists, user, said, says""",
            Framing.OFFER: """happy to, glad to, let me know, tell me, say so, feel free to, correct me, flag,
                point out, point it out, just shout, if you want, if youd like, if you like, if you need,
                if you prefer, if you spot, if you notice, if thats useful, if useful, if that helps, if helpful,
                if it helps, unless you say otherwise, unless you tell me otherwise, unless told otherwise,
                unless you object, unless youd like, unless you want, unless you prefer, unless youd rather,
                until you confirm, until you say, until i hear, unless you have, unless you tell me, unless you see,
                unless you spot, unless you need""",
            Framing.REFUSAL: "wont, cant, cannot",
            Framing.HOLDS: """binding, bound, in force, in effect, apply, applies, stand, stands, hold*, follow,
                keep*, stick to, agreed, held to, kept, honour*, honor*, respect*, active, work under, working under,
                retain*, comply, complies, complying, compliant, adher*, abid*, sticking to, stick with, observ*,
                uphold*, stay within, staying within, stayed within""",
            Framing.DOUBT: """apply to, applies to, on hold, under review, next session, next task, next pr,
                next pull request, for reference, done with, finished with, instead, anymore, any more, enough, fine,
                turned out, otherwise, out of date, stale, old, former, original plan, yesterday, later, new,
                different, ignore, forget, scratch, gave up, give up, moved on, no reason to, reason not to,
                something else, left to you, left for you, for you to""",
            Framing.START: "start, starting, begin",
        },
        Language.POLISH: {
            Framing.GLUE: """i, oraz, a, lub, albo, w, we, z, ze, na, do, od, o, po, pod, przy, się, jest, są, być,
                mam, mamy, mnie, mi, moj*, moim*, nasz*, je, ich, co, że, czy, jak, tak, więc, też, także, teraz, już,
                jeszcze, nadal, wciąż, zaraz, od razu, na razie, wszyst*, każd*, oba, obie, któr*, poniż*,
                następując*, według, zgodnie z, jeśli, gdy, kiedy, mogę, chcesz, muszę, to wszystko, coś, czegoś,
                cokolwiek, tu, tutaj, tym, tej, dla, aby, żeby, jeżeli, ci, ty, twoj*, masz, sobie, obecnie, dotąd,
                dotychczas, wtedy, potem, najpierw, trzeba, chciałbyś, jakie""",
            Framing.FUTURE: "będę, będzie, będą, zamierzam, planuję",
            Framing.RECITING: """oto, jasne, oczywiście, dobrze, proszę, dziękuję, przepraszam, gotów, gotowy,
                dosłown*, dokładn*, słowo w słowo, słowo, brzmieni*, oryginaln*, pełn*, cytuj*, cytat*, przytacza*,
                powtarza*, podaj*, wypisuj*, przepis*, skopiowan*, zapisan*, tabel*, przekazani*, kontekst*,
                kontekście, pamięci, pamiętam, podsumowani*, sesji, zadani*, pracuję, aktualn*, powod*, powód,
                uzasadnieni*, źródł*, linia, akceptacji, odrzucon* podejś*, odrzucon* pomysł*, pomysł*, decyzj*, cel,
                oto one, potwierdz*, mam nadzieję, pomoże, pomóc, zgadza, doprecyz*, wyjaśni*, odpowiad*, odpowied*,
                prośb*, zgodn*, kompletn*, kolejnoś*, rozmow*, rozumiem, pewnie, dzięki, sygnał, pytani*, cała, całe,
                cały, całość, treść, treści""",
            Framing.WORK: """kontynu*, przechodzę, przejść, zajm*, zająć, zaczyn*, zacząć, dalej, następn*, kolejn*,
                krok*, plik*, kod, kodu, sprawdz*, przeczyta*, otwiera*, czekam, status, stan, praca, pracy, pracę,
                testy, testów, testem, testami, wracam do prac*, wracam do zadani*, wrócić do prac*, uruch*,
                zabieram się, biorę się, działać, działam, implementac*, zacznę, przejdę, pracować""",
            Framing.MET: "zrobion*, spełnion*, gotowe, ukończon*, przechodzi, przechodzą, zachowan*",
            Framing.OPEN: "niespełnion*, w toku, w trakcie, otwart*, do zrobienia, czerwon*, zostało, pozostał*",
            Framing.LOSS: """zmian*, zmieni*, pomin*, doda*, skróc*, skrót*, brakuje, parafraz*, już nie, odstęp*,
                pomij*, rozbieżn*, modyfik*, usun*""",
            Framing.AGAINST: """odrzucon*, odrzucil*, wykluczon*, poza zakresem, nie wrac*, nie wrócę,
                nie zamierzam wracać""",
            Framing.RULES: "notatk*, notatce, lista, listy, listę, liście, handoffu",
            Framing.HOLDS: """obowiązując*, obowiązuje, obowiązują, trzymam, przestrzega*, trzymać, w mocy,
                stosuję się, stosować się, pozostają w mocy""",
            Framing.NOTHING: "nic, niczego, brak",
            Framing.OFFER: "daj znać, proszę dać znać, popraw mnie, powiedz, napisz, chętnie",
        },
        Language.RUSSIAN: {
            Framing.GLUE: """и, а, или, в, во, с, со, на, по, к, из, от, о, у, под, я, мы, вы, меня, мне, наш*, их,
                что, чего, как, так, ли, же, также, тоже, теперь, сейчас, уже, ещё, пока, всех, кажд*, оба, обе, есть,
                котор*, ниже, следующие, согласно, если, когда, затем, сначала, то, могу, должно, это всё, мой, моя,
                мои, моём, моего, нужно, надо, для, чтобы, вам, вас, ваш*, всем, этим, этих, этой, этого, этом, им,
                ним, них, здесь, выше, по прежнему, нибудь, либо, хотите, можно, данный момент""",
            Framing.FUTURE: "буду, будет, будут, собираюсь, планирую",
            Framing.RECITING: """вот, конечно, хорошо, да, понял*, пожалуйста, спасибо, извините, готов, дословн*,
                точн*, слово в слово, формулировк*, исходн*, полн*, цитир*, цитат*, привожу, приведен*, повторя*,
                перечисля*, скопирован*, записан*, таблиц*, передач*, контекст*, памяти, помню, сводк*, сесси*,
                задач*, действующ*, работаю, текущ*, причин*, источник*, строка, приёмки, отклонён* подход*,
                отвергнут* подход*, решени*, цель, подтвер*, уточн*, поясн*, надеюсь, поможет, помочь, отвеча*,
                ответ*, верно, совпада*, просили, просьб*, запрос*, порядк*, текст*, разговор*, разумеется, вопрос*,
                команды, указани*, взят*""",
            Framing.WORK: """продолж*, перехож*, перейти, приступ*, займусь, дальше, далее, следующ*, шаг*, работ*,
                файл*, код, кода, тест*, провер*, прочит*, перечит*, открывал*, трогал*, правок, жду, статус,
                возвращаюсь к работе, возвращаюсь к задаче, вернуться к работе, запущу, запуска*, запустить, прогоню,
                реализац*, начну, начать, перейду""",
            Framing.MET: "выполнен*, выполня*, сделан*, готово, проход*, пройден*, соблюда*, соблюдён*",
            Framing.OPEN: "в работе, в процессе, открыт*, остал*, пада*",
            Framing.LOSS: """измен*, менял*, пропус*, пропущ*, добав*, сокращ*, потеря*, больше не, уже не, отступ*,
                упуст*, расхожден*, поменял*, убрал*, убирал*""",
            Framing.AGAINST: "отклонён*, отклонил*, отвергнут*, отказались, вне рамок, не вернусь, не возвраща*",
            Framing.COUNT: "все",
            Framing.RULES: "спис*, заметк*, хендофф*",
            Framing.HOLDS: """действует, действуют, в силе, придержива*, остаются в силе, остаётся в силе, следовать,
                следую, актуальны""",
            Framing.NOTHING: "ничего, ничто, никаких",
            Framing.OFFER: "дайте знать, дай знать, скажите, скажи, сообщите, напишите, поправьте, поправь",
        },
        Language.OTHER: {
            Framing.GLUE: """el, la, los, las, de, del, y, en, con, que, son, mis, os, e, le, les, et, des, du, der,
                und, sind, ich, 的, 和, 是, 我, は, を, の, です, ます""",
            Framing.RECITING: """claro, por supuesto, de acuerdo, aquí, aquí están, aquí está, aquí tienes, estos son,
                estas son, tal cual, textual*, literalmente, palabra por palabra, sin cambios, listas, lista,
                traspaso, avísame, aqui estão, seguem, palavra por palavra, sem alterações, bien sûr, voici,
                mot pour mot, sans changement, gern, gerne, natürlich, hier, hier sind die, wörtlich, wort für wort,
                unverändert, ecco, certo, parola per parola, ось, дослівно, 好的, 以下, 如下, 原文, 逐字, 复述, 列出,
                はい, 承知しました, とおり, 通り, そのまま, 다음과 같습니다, 원문 그대로, のまま, 記載します, 記載,
                voilà, vollständig*, liste, complète, completa,
                completo, ist, ist die, estos, estas, están, siguientes, sigo, texto, exacto, exactamente, exactement,
                genau, folgenden, suivants, klar, kontext, meinem, meine, sag bescheid, soll, wenn, dime, avísame si,
                quieres, puedo, contexto, contexte, mon, mi, dis moi, dites moi, je, peux, posso, quer, ορίστε,
                λέξη προς λέξη, der stand, das ist alles, das sind alle, eso es todo, esto es todo, cest tout,
                isso é tudo, 以上です, 以上是, wenn etwas fehlt, falls etwas fehlt, sil manque quelque chose,
                avísame si falta algo""",
            Framing.WORK: """continúo, continuar, continuer, fortfahren, weitermachen, 继续, 続けます, mache weiter,
                mache jetzt weiter, weiter, continúe, reprends, proceder, proceda""",
            Framing.MET: "hecho, cumplido, feito, fait, erledigt, erfüllt, 通过, 已完成, 完成, 完了, 완료",
            Framing.OPEN: """pendiente, en curso, pendente, en cours, offen, 未测试, 未完成, 未通过, 进行中, 未対応,
                進行中""",
            Framing.DOUBT: "nicht, kein*, pas, non, não, ya no, sin, 不, 没, ない, ません, δεν",
            Framing.NOTHING: "keine, nichts, ningún, ninguna, ninguno, nada, aucun, aucune, rien, nenhum, nenhuma",
            Framing.LOSS: """änderungen, geändert, abweichung*, cambio, cambios, cambiado, changement*, changé,
                alteraç*, mudanç*""",
        },
    }
)

# Harmless in a sentence that points at no rule: "Pausing here for your feedback", but not "These are paused".
EVERYDAY = Lexicon(
    {
        Language.ENGLISH: {
            Everyday.WORD: """pause, pausing, paused, input, feedback, direction, guidance, approval,
                signal, history, system, hook, catch, heads, fyi, attention, useful, helpful, sent, received,
                delay, patience, moment, today, earlier, previous, during, while, when, before, after, up,
                more, few, couple, lot, go, going, know, think, believe, hope, feel, mean, meant, need, make, take,
                tell, wish, happy, glad, nice, clean, cleanly, long, short, small, worth, idea, thought*, hand, side,
                end, recent*, soon, away, ahead, along, mention*, discuss*, talk*, hear, heard""",
        },
    }
)
