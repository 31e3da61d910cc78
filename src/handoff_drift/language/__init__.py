"""Words that depend on language: one table a language, merged into lexicons."""
