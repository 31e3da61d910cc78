"""The extractor: Markdown blocks, then sections, then items, Done paths and the test command."""
