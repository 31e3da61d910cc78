"""The bans on paths that an order makes."""

from itertools import chain

from handoff_drift.bans.ban import ANY, Effect, Force, PathBan
from handoff_drift.bans.orders import FILE_VERBS, Order, Proviso, split_at_joints
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.targets import HARMLESS, MODIFIERS, PLACES, Target, is_folder, read_target, weakest
from handoff_drift.bans.tokens import Mark, Tokens, tags_of
from handoff_drift.words.tables.bans import BanWord

_EVERY_FILE = {BanWord.ANYTHING, BanWord.FILES, BanWord.FILE, BanWord.CODE, BanWord.CHANGES}
_OF_EVERY_FILE = {BanWord.FILLER, BanWord.OPENER, BanWord.ADD, BanWord.EXISTING, BanWord.OTHER, BanWord.FOLDER}
_AROUND_A_FOLDER = MODIFIERS | _EVERY_FILE | {BanWord.IN, BanWord.TO, Mark.COLON}
_GENERATED = ["generated/", "__generated__/", "*.generated.*", "*.gen.*", "*.pb.go", "*_pb2.py"]
_PROSE = ["*.md", "*.rst", "*.txt"]


def path_bans(order: Order, topic: Target | None, origin: Origin) -> list[PathBan]:
    """`topic` is what "it" would mean. The bans have no rule yet."""
    if not order.verbs & FILE_VERBS:
        return []
    for token in chain(*order.objects, order.exception):
        if token.tag is Mark.UNKNOWN and origin.has_inner_folder(token.text):
            token.tag = Mark.PATH
    if order.only:
        return [] if order.is_remark else _only_within(order, order.objects, origin)
    names_count = bool(order.verbs & {BanWord.CHANGE, BanWord.DELETE}) and BanWord.ADD not in order.verbs
    bans = []
    for thing in _with_shared_trail(order.objects):
        if target := read_target(thing, names_count) or _bare_folder(thing, origin) or _referred_to(thing, topic):
            bans.append(_ban(order, target, thing, origin))
    if bans or order.is_remark or not all(map(_is_every_file, order.objects)):
        return _merged(bans)
    if order.exception:
        return _only_within(order, _parts(order.exception), origin)
    # In a chat, "no changes" and no more is as likely to be news.
    return _blanket(order) if origin.is_handoff or not order.lacks_object else []


def _with_shared_trail(things: list[Tokens]) -> list[Tokens]:
    """In "`a.py` and `b.py` at the same time" the last words are about both."""
    last = things[-1]
    if not last or last[0].tag is not Mark.PATH or Mark.PATH in tags_of(last[1:]):
        return things
    return [thing + last[1:] if thing is not last and tags_of(thing[-1:]) == {Mark.PATH} else thing for thing in things]


def _merged(bans: list[PathBan]) -> list[PathBan]:
    """Paths that are banned alike make one ban."""
    alike: dict[tuple[str, ...], PathBan] = {}
    for ban in bans:
        first = alike.setdefault((ban.force, *ban.effects, *ban.spared), ban)
        first.globs += [glob for glob in ban.globs if glob not in first.globs]
    return list(alike.values())


def _parts(tokens: Tokens) -> list[Tokens]:
    return [part for _, part in split_at_joints(tokens)]


def _bare_folder(thing: Tokens, origin: Origin) -> Target | None:
    """ "Do not touch legacy" means a folder only where there is one. "The legacy code" may be wider than it."""
    named = [token for token in thing if token.tag not in _AROUND_A_FOLDER]
    if len(named) != 1 or named[0].tag is not Mark.UNKNOWN or not origin.has_folder(named[0].text):
        return None
    tags = tags_of(thing)
    is_plain = not tags & {BanWord.CODE, Mark.COLON, *(MODIFIERS - {BanWord.OPENER})}
    is_container = BanWord.CODE in tags and bool(tags & {BanWord.IN, BanWord.TO})
    return Target([f"{named[0].text}/"], Force.FIRM if is_plain else Force.GUARDED, is_container)


def _referred_to(thing: Tokens, topic: Target | None) -> Target | None:
    """ "Do not edit them", or "do not edit" and no more."""
    tags = tags_of(thing)
    refers = tags <= MODIFIERS | {BanWord.CHANGES} or (tags & {BanWord.PRONOUN, BanWord.GENERATED} and tags <= HARMLESS)
    if refers and not topic and BanWord.GENERATED in tags:
        return Target(_GENERATED, Force.GUARDED)
    return topic if refers else None


def _is_every_file(thing: Tokens) -> bool:
    """ "Any files" are, and "the files" are some that were named before."""
    tags = tags_of(thing)
    is_definite = BanWord.CODE not in tags and any(token.text in ("the", "following") for token in thing)
    return bool(tags & _EVERY_FILE) and tags <= _EVERY_FILE | _OF_EVERY_FILE and not is_definite


def _effects(order: Order, thing: Tokens, only_existing: bool = False) -> list[str]:
    effects = set()
    if order.verbs & {BanWord.CHANGE, BanWord.REWORK}:
        spares_new_files = only_existing or BanWord.EXISTING in tags_of(thing)
        effects |= {Effect.CHANGE, Effect.DELETE} if spares_new_files else set(Effect.ALL)
    if BanWord.ADD in order.verbs:
        effects.add(Effect.CREATE)
    if BanWord.DELETE in order.verbs:
        effects.add(Effect.DELETE)
    return [effect for effect in Effect.ALL if effect in effects]


def _force(order: Order) -> str:
    if order.proviso in (Proviso.CONDITION, Proviso.SETTING) or order.verbs == {BanWord.REWORK}:
        return Force.RESTRICTED
    return Force.GUARDED if order.by_hand or order.proviso is Proviso.PERMISSION else Force.FIRM


def _ban(order: Order, target: Target, thing: Tokens, origin: Origin) -> PathBan:
    force, effects = weakest(_force(order), target.force), _effects(order, thing, target.is_a_kind)
    if target.is_container and BanWord.CHANGE not in order.verbs:
        # Lines are added or deleted, not files.
        force, effects = Force.RESTRICTED, list(Effect.ALL)
    elif effects == [Effect.CREATE] and not any(map(is_folder, target.paths)):
        # A file that is not to be there is not to be worked on either.
        effects = [Effect.CREATE, Effect.CHANGE]
    spared: list[str] = []
    for part in _parts(order.exception):
        exception = read_target(part, names_count=False)
        spared += exception.paths if exception else []
        if exception is None:
            force = Force.RESTRICTED
    return PathBan("", None, force, origin.globs(target.paths), origin.globs(spared), effects)


def _only_within(order: Order, things: list[Tokens], origin: Origin) -> list[PathBan]:
    """ "Only change the timeout in `a.py`" and "only edit `a.po` with the tool" say nothing of other files."""
    targets = [read_target(thing, names_count=False) for thing in things]
    named = [target for target in targets if target]
    if not named or not targets[0]:
        return []
    force = weakest(_force(order), *(target.force for target in named))
    is_about_lines = BanWord.CHANGE not in order.verbs and any(target.is_container for target in named)
    ends_plainly = all(thing[-1].tag in HARMLESS | {Mark.PATH} for thing in things if Mark.PATH in tags_of(thing))
    if force == Force.RESTRICTED or is_about_lines or not ends_plainly:
        return []
    if BanWord.CHANGE not in order.verbs and not tags_of(things[0] + order.objects[0]) & PLACES:
        return []
    if len(named) < len(targets) or (order.only and order.exception):
        force = Force.GUARDED
    spared = origin.globs([path for target in named for path in target.paths])
    if BanWord.CODE in tags_of(order.objects[0]):
        spared += _PROSE
    return [PathBan("", None, force, [ANY], spared, _effects(order, order.objects[0]))]


def _blanket(order: Order) -> list[PathBan]:
    """ "Do not change anything", "no new files". "Anything else" depends on what came before."""
    thing = [token for thing in order.objects for token in thing]
    tags = tags_of(thing)
    force = _force(order)
    if force == Force.RESTRICTED or order.by_hand or BanWord.OTHER in tags:
        return []
    if BanWord.CHANGE in order.verbs or (BanWord.CODE in tags and BanWord.ADD in order.verbs):
        effects = _effects(order, thing) if BanWord.CHANGE in order.verbs else list(Effect.ALL)
    elif tags & PLACES or (BanWord.ANYTHING in tags and BanWord.DELETE in order.verbs):
        effects = _effects(order, thing)
    else:
        return []
    if BanWord.CODE in tags:
        return [PathBan("", None, Force.GUARDED, [ANY], list(_PROSE), effects)]
    return [PathBan("", None, force, [ANY], [], effects)]
