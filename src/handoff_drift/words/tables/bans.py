"""Words of a rule that forbids something."""

from enum import StrEnum

from handoff_drift.words.lexicon import Language, Lexicon


class BanWord(StrEnum):
    BAN = "ban"
    CHANGE = "change"
    FROZEN = "frozen"
    PLACE = "place"
    OR = "or"
    AND = "and"
    EXISTING = "existing"
    FILLER = "filler"


BANS = Lexicon(
    {
        Language.ENGLISH: {
            BanWord.BAN: """do not, dont, never, must not, mustnt, may not, should not, shall not, no, avoid,
                nothing, not, cannot, cant, forbidden, prohibited, under no circumstances""",
            BanWord.CHANGE: """modif*, change*, changing, edit*, touch*, alter*, write to, writes to, rewrite,
                overwrite, update*, make changes, make any changes""",
            BanWord.FROZEN: """off limits, read only, frozen, untouched, unchanged, unmodified, hands off, alone,
                as is, as it is, protected files, protected paths""",
            BanWord.PLACE: "file, files, folder, folders, directory, directories, dir, under",
            BanWord.OR: "or, nor",
            BanWord.AND: "and",
            BanWord.EXISTING: "existing",
            BanWord.FILLER: """anything, any, all, the, a, in, inside, within, below, beneath, to, of, code,
                contents, content, at, ever, please, be, is, are, must, may, should, stay, stays, remain, remains,
                leave, left, keep, delete, deleted, remove, rename, add, create, this, task, pr, for, way, module,
                package, you, we, generated, vendored, everything, allowed, it, its, they, these, following""",
        },
        Language.POLISH: {
            BanWord.BAN: "nie, nie wolno, pod żadnym pozorem, nigdy, zakaz, żadnych, bez",
            BanWord.CHANGE: "zmieni*, zmian*, modyfik*, edyt*, edycj*, rusza*, dotyka*, nadpis*",
            BanWord.FROZEN: "tylko do odczytu, zamrożon*, nietykaln*, nietknięt*, pozosta* bez zmian",
            BanWord.PLACE: "plik*, katalog*, folder*",
            BanWord.OR: "ani, lub",
            BanWord.AND: "i, oraz",
            BanWord.EXISTING: "istniejąc*",
            BanWord.FILLER: """niczego, nic, w, z, pod, kodu, zawartości, należy, można, jest, są, zostaj*,
                pozostaj*, tych, następując*, musi, może, być, tym, zadaniu, modułu, wprowadza*""",
        },
        Language.RUSSIAN: {
            BanWord.BAN: "не, нельзя, ни в коем случае, никогда, запрещ*, никаких, без",
            BanWord.CHANGE: "меня*, измен*, трога*, редактир*, прав*, модифиц*, каса*",
            BanWord.FROZEN: "только для чтения, заморож*, неприкосновен*",
            BanWord.PLACE: "файл*, каталог*, папк*, директор*",
            BanWord.OR: "или, ни",
            BanWord.AND: "и",
            BanWord.EXISTING: "существующ*",
            BanWord.FILLER: """ничего, в, во, из, внутри, под, код*, содержим*, вноси*, долж*, остаёт*, остают*,
                этой, задаче, модул*, эти, следующ*""",
        },
    }
)
