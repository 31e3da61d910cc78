"""Laws that hold for every table of phrases."""

import importlib
import pkgutil

import pytest

from handoff_drift.words import tables
from handoff_drift.words.lexicon import Language, Lexicon

MODULES = [
    importlib.import_module(f"{tables.__name__}.{found.name}") for found in pkgutil.iter_modules(tables.__path__)
]
TABLES = {name: table for module in MODULES for name, table in vars(module).items() if isinstance(table, Lexicon)}
# Each begins like a word of another language.
ENGLISH = "listen testify usual usually usurp modular module minutely probe probable prosier alternatively musical"


@pytest.mark.parametrize("name", TABLES)
def test_no_phrase_has_two_tags(name):
    TABLES[name].check()


def test_a_phrase_with_two_tags_is_an_error():
    with pytest.raises(ValueError, match="tagged both"):
        Lexicon({Language.ENGLISH: {"yes": "sure, of course", "no": "Of Course"}}).check()


@pytest.mark.parametrize("name", TABLES)
def test_other_languages_match_no_english_word(name):
    others = {language: group for language, group in TABLES[name].phrases.items() if language is not Language.ENGLISH}
    assert Lexicon(others).tags(ENGLISH) == set()


def test_only_an_english_stem_takes_an_english_ending():
    table = Lexicon({Language.ENGLISH: {"edit": "edit*"}, Language.POLISH: {"delete": "usu*"}})
    assert [table.whole(word) for word in ("editing", "usunięto", "usual")] == ["edit", "delete", None]
