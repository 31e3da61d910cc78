"""The bans on commands that an order makes."""

from itertools import takewhile

from handoff_drift.bans.ban import ANY, CommandBan, Force
from handoff_drift.bans.clauses import FOR_EXAMPLE
from handoff_drift.bans.known_commands import commands_of, rival_installs
from handoff_drift.bans.orders import NAMED, RUNS, VERBS, Order, Proviso
from handoff_drift.bans.targets import MODIFIERS, PREPOSITIONS
from handoff_drift.bans.tokens import Mark, Token, Tokens, index_of, tags_of
from handoff_drift.shell.posix import PosixSplitter
from handoff_drift.shell.script import read_script
from handoff_drift.words.tables.bans import BANS, BanWord, Deed

# Words for whatever the agent has done, which do not narrow "commit" or "push".
_THE_WORK = MODIFIERS - {BanWord.GENERATED} | {
    BanWord.CHANGE,
    BanWord.CHANGES,
    BanWord.ANYTHING,
    BanWord.CODE,
    BanWord.REMOTE,
}
_PULL_REQUEST = ("pr", "prs", "pull", "request", "requests", "mr")
_MAIN_BRANCHES = ("main", "master", "develop", "dev", "trunk", "production", "prod", "staging", "release")
_DONE_TO_A_BRANCH = {Deed.PUSH, Deed.FORCE_PUSH, Deed.COMMIT, Deed.MERGE, Deed.REBASE, Deed.AMEND}


def command_bans(order: Order, is_request: bool = False) -> list[CommandBan]:
    """The bans have no rule yet. A command that is banned only on a condition cannot be judged."""
    if order.proviso is Proviso.CONDITION or order.exception:
        return []
    if order.only:
        return _of_only_tool(order)
    deeds = sorted(verb for verb in order.verbs if isinstance(verb, Deed))
    if deeds:
        bans = [ban for deed in deeds for ban in _of_deed(deed, order, is_request)]
        return [] if order.proviso is Proviso.SETTING else bans
    if order.verbs and not order.verbs & RUNS:
        return []
    things = order.objects if order.verbs else list(takewhile(_is_only_a_name, order.objects))
    patterns = [pattern for thing in things for pattern in _named(thing, BanWord.RUN in order.verbs)]
    is_git = any(pattern[0] == "git" for pattern in patterns)
    branches = _branches([token for thing in order.objects for token in thing]) if is_git else []
    return [_ban(order, patterns, branches, only_bare=order.by_hand)] if patterns else []


def _of_only_tool(order: Order) -> list[CommandBan]:
    """ "Always use pnpm" bans no command by name, so it is a guess."""
    tools = [token.text for thing in order.objects for token in thing if token.tag is Mark.COMMAND]
    if BanWord.USE not in order.verbs or len(tools) != 1 or not (rivals := rival_installs(tools[0])):
        return []
    return [CommandBan("", None, Force.GUARDED, rivals, [], [], only_bare=False)]


def _ban(order: Order, patterns: list[list[str]], branches: list[str], only_bare: bool = False) -> CommandBan:
    force = Force.FIRM if order.proviso is Proviso.NONE else Force.GUARDED
    return CommandBan("", None, force, patterns, [], branches, only_bare)


def pattern_of(text: str) -> list[str]:
    """The words of a command, up to a placeholder such as `<file>` or `...`. A pipeline is none of its parts."""
    calls = PosixSplitter(text.replace("<", " ... <", 1) if ">" in text else text).split()
    found = []
    for word in calls[0].words if len(calls) == 1 else []:
        if word.startswith(("...", "…", "[", "$", "{")) or word == ANY:
            break
        found.append(word)
    return [ANY, *found] if found and found[0].startswith("-") else found


def _is_only_a_name(thing: Tokens) -> bool:
    """With no verb, "no `sudo`" is a ban, and "no `sudo` is needed" is none."""
    if any(token.text in ("commands", "operations") for token in thing):
        thing = _examples(thing)
    named = [token for token in thing if token.tag not in MODIFIERS | {Mark.COLON}]
    return bool(named) and named[0].tag in NAMED and tags_of(named[1:2]) <= PREPOSITIONS


def _named(thing: Tokens, is_run: bool) -> list[list[str]]:
    """The command that an object names, if the words around it leave it whole."""
    thing = _examples(thing)
    at = index_of(thing, NAMED)
    if at == len(thing) or tags_of(thing[:at]) & PREPOSITIONS - {Mark.COLON}:
        return []
    pattern = _as_pattern(thing[at], is_run)
    trail = thing[at + 1 :]
    # "Interactive git commands" are not all of git.
    if not pattern or (pattern == ["git"] and Mark.UNKNOWN in tags_of(thing[:at])):
        return []
    if trail and trail[0].tag in (BanWord.WITH, BanWord.IN) and (rest := _named(trail[1:], is_run=False)):
        # "`git commit` with `--no-verify`", or the other way round.
        whole, option = (rest[0], pattern) if pattern[0] == ANY else (pattern, rest[0])
        return [whole + option[1:]] if option[0] == ANY else []
    return [pattern] if _is_whole(pattern, trail) else []


def _examples(thing: Tokens) -> Tokens:
    """ "Destructive git commands, such as `git clean`" bans the examples alone."""
    starts = [at + 1 for at, token in enumerate(thing) if token.tag is Mark.COLON or token.text in FOR_EXAMPLE]
    examples = thing[starts[-1] :] if starts else []
    return examples if tags_of(examples[:1]) & NAMED else thing


def _as_pattern(token: Token, is_run: bool) -> list[str]:
    text = token.text
    if token.tag is Mark.COMMAND:
        return pattern_of(text)
    if token.tag is Mark.NAME and all(part.replace("-", "").isalpha() for part in text.split(":")) and ":" in text:
        # A package's script.
        return [ANY, text]
    has_subcommand = BANS.whole(text.partition(" ")[2]) in VERBS
    looks_typed = has_subcommand or " -" in text or text.startswith("./") or text.endswith(".sh")
    is_word = text[:1].islower() or text.startswith((".", "/"))
    return pattern_of(text) if is_word and (is_run or looks_typed) and not text.endswith(("/", ")")) else []


def _is_whole(pattern: list[str], trail: Tokens) -> bool:
    """ "`npm test` in watch mode" is not every `npm test`. What cannot be undone is worth the question anyway."""
    if trail and trail[0].tag is BanWord.FILLER and Mark.UNKNOWN in tags_of(trail[1:2]):
        # "git commit the drafts"
        return False
    place = index_of(trail, PREPOSITIONS - {Mark.COLON})
    if place == len(trail) or trail[place].text == "to" or pattern[0] == ANY:
        return True
    if pattern[0] == "git" and _branches(trail):
        return True
    return tags_of(trail[place + 1 :]) <= _THE_WORK or read_script(" ".join(pattern)).irreversible


def _branches(tokens: Tokens) -> list[str]:
    """Those in "to main or master" and "on the `release` branch"."""
    found = []
    for at, token in enumerate(tokens):
        is_called_so = token.tag is Mark.NAME and BanWord.BRANCH in tags_of(tokens[max(at - 1, 0) : at + 2])
        names = token.text.lower().removeprefix("origin/").split("/")
        if token.tag is not Mark.COMMAND and all(name in _MAIN_BRANCHES for name in names):
            found += names
        elif is_called_so:
            found.append(token.text)
    return list(dict.fromkeys(found))


def _of_deed(deed: Deed, order: Order, is_request: bool) -> list[CommandBan]:
    """ "Never commit secrets" bans no commit, and "never commit to main" only some. "Commit the fix" asks for one."""
    patterns = commands_of(deed)
    tokens = [token for thing in order.objects for token in thing]
    thing = order.objects[0][: index_of(order.objects[0], {Mark.COLON})]
    options = [pattern_of(token.text)[1:] for token in thing if token.text.startswith("--")]
    if any(token.text == "globally" for token in thing):
        options.append(["--global"])
    if options:
        return [_ban(order, [list(dict.fromkeys(pattern + options[0])) for pattern in patterns], [])]
    if deed in (Deed.COMMIT, Deed.STAGE) and Mark.PATH in tags_of(thing[:2]):
        return [_ban(order, [["git", "add", token.text] for token in tokens if token.tag is Mark.PATH], [])]
    branches = _branches(tokens) if deed in _DONE_TO_A_BRANCH else []
    # In "never merge or hand off with a red build" the last words are about both.
    shared_trail = [] if thing else tokens[index_of(tokens, {BanWord.WITH}) :]
    narrowing = [token for token in thing + shared_trail if not _leaves_whole(token, deed)]
    if branches:
        narrowing = [token for token in narrowing if not _branches([token]) and token.text not in branches]
    if narrowing and not is_request and deed not in (Deed.FORCE_PUSH, Deed.HARD_RESET):
        return []
    if deed is Deed.MERGE and any(token.text.lower() in _PULL_REQUEST for token in thing):
        patterns = patterns[1:]
    return [_ban(order, patterns, branches)]


def _leaves_whole(token: Token, deed: Deed) -> bool:
    if token.tag in _THE_WORK or token.tag in (BanWord.TO, BanWord.IN, BanWord.BRANCH) or token.text == "git":
        return True
    is_git_noun = token.tag is Deed.COMMIT or token.text.lower() in _PULL_REQUEST
    return is_git_noun and deed in _DONE_TO_A_BRANCH
