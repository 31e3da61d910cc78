"""A rough guess at a text's language: enough to tell a translation from another sentence."""

import unicodedata
from collections import Counter
from functools import cache

from handoff_drift.words.lexicon import Language, Lexicon, words
from handoff_drift.words.tables.meaning import MEANING, STOP_WORDS


def in_other_language(original: str, seen: str) -> bool:
    first, second = _language(original), _language(seen)
    return bool(first and second) and first != second


def _language(text: str) -> str | None:
    scripts = Counter(unicodedata.name(char, "").partition(" ")[0] for char in text[:300] if char.isalpha())
    others = [script for script in scripts if script != "LATIN"]
    if others:
        return "CJK" if others[0] in ("HIRAGANA", "KATAKANA") else others[0]
    votes = Counter(hit.tag for hit in _common_words().scan(words(text)))
    votes["polish"] += sum(char in "ąćęłńśźż" for char in text)
    return max(votes, key=votes.__getitem__) if votes.total() else None


@cache
def _common_words() -> Lexicon[str]:
    return Lexicon(
        {
            language: {
                language.name.lower(): ",".join(
                    [*STOP_WORDS.phrases[language].values(), *MEANING.phrases[language].values()]
                )
            }
            for language in (Language.POLISH, Language.ENGLISH)
        }
    )
