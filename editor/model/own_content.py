"""The steps that make, change, rename and delete a campaign's own enemies, tiles and themes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from editor.model.errors import EditorError
from editor.model.history import Recoding, Step
from editor.model.workspace import Workspace
from game.content.content import Content
from game.content.declarations import Declaration, Declarations, Kind, Unread, canonical
from game.content.faults import shortened
from game.content.own.declaring import LIKE_FLOOR, row_of
from game.content.own.rows import AnyRow
from game.content.tiles import FLOOR
from game.core.themes import Theme
from game.core.words import mark, tr
from game.level.formats.picture_files import find_pictures
from game.level.manifest import Manifest
from game.level.tokens import is_extension, is_known

_NEVER_INHERITED = ("name", "hint")


def name_of(entry: Declaration, content: Content) -> str:
    if entry.kind is Kind.PLAYER:
        return tr("The hero")
    row = row_of(entry, content)
    return row_name(row) if row else shortened(entry.key)


def row_name(row: AnyRow) -> str:
    return tr(row.label) if isinstance(row, Theme) else tr(row.name)


def users(workspace: Workspace, entry: Declaration) -> list[int]:
    """The rooms that hold its token, or have its theme."""
    if not _owns_its_code(entry, workspace.content):
        return []
    if entry.kind is Kind.THEME:
        themes = workspace.campaign.manifest.themes.items()
        return sorted(n for n, theme in themes if canonical(Kind.THEME, theme) == entry.code)
    rooms = ((n, workspace.documents[n].room) for n in workspace.numbers)
    return [n for n, room in rooms if any(value.upper() == entry.code for _, value in room)]


def declaring(
    workspace: Workspace,
    old: Declaration | None,
    new: Declaration,
    pictures: Mapping[str, bytes],
    use_here: bool = False,
) -> Step | None:
    """None if it changes nothing. If the code changes, all that used the old one follows.

    `pictures` are new files, by their paths. `use_here` gives a theme to the room on screen.
    """
    before, content = workspace.campaign.manifest, workspace.content
    own, recoding = before.own, None
    if old and old.code != new.code and _owns_its_code(old, content):
        for child in _children(own, old):
            own = own.put(child.put("like", new.key), child)
        recoding = Recoding.of(old.kind, old.code, new.code, reversible=True)
    own = own.put(new, old) if old or new.settings else own
    # Apply the limits on pictures now, or one would be dropped when the folder is next read.
    own = own.with_pictures(find_pictures(own, {**own.files, **pictures}))
    if pictures and Unread.TOO_MANY in dict(own.pictures).values():
        raise EditorError(tr("The campaign has no room for another picture. Use fewer."))
    after = _with_themes(before, recoding).with_own(own)
    if use_here:
        after = replace(after, themes={**after.themes, workspace.number: new.code})
    if after == before and not pictures:
        return None
    label = mark("changing {name}") if old else mark("making {name}")
    return Step(
        partial(tr, label, name=name_of(new, after.content)),
        workspace.number,
        settings=(before, after),
        recoding=recoding,
        new_pictures=pictures,
    )


def deleting(workspace: Workspace, entry: Declaration, replacement: str) -> Step:
    """Its rooms get `replacement`, or with "" floor or their usual theme. Its picture stays."""
    before, content = workspace.campaign.manifest, workspace.content
    own, recoding = before.own.without(entry), None
    if _owns_its_code(entry, content):
        for child in _children(before.own, entry):
            own = own.put(_orphaned(child, entry), child)
        replacement = FLOOR if replacement == LIKE_FLOOR else replacement
        recoding = Recoding.of(entry.kind, entry.code, replacement, reversible=False)
    after = _with_themes(before, recoding).with_own(own.with_pictures({}))
    label = partial(tr, mark("deleting {name}"), name=name_of(entry, content))
    return Step(label, workspace.number, settings=(before, after), recoding=recoding)


def _owns_its_code(entry: Declaration, content: Content) -> bool:
    """False if the code really means an exit, an original token or an earlier declaration."""
    if entry.kind is Kind.THEME:
        return content.own.find(entry.kind, entry.key) == entry
    base, tokens = content.undeclared, (Kind.ENEMY, Kind.TILE)
    if is_known(entry.code, base) and not is_extension(entry.code, base):
        return False
    rivals = (each for each in content.own.entries if each.kind in tokens)
    return next((each for each in rivals if each.code == entry.code), None) == entry


def _children(own: Declarations, parent: Declaration) -> list[Declaration]:
    kin = (each for each in own.entries if each.kind is parent.kind and each != parent)
    return [each for each in kin if each.like == parent.code]


def _orphaned(child: Declaration, parent: Declaration) -> Declaration:
    """With all that it had from `parent` written out, so that it plays and looks the same."""
    for key, value in parent.settings:
        if key not in _NEVER_INHERITED and child.get(key) is None:
            child = child.put(key, value)
    return child.put("like", parent.get("like"))


def _with_themes(manifest: Manifest, recoding: Recoding | None) -> Manifest:
    if recoding is None:
        return manifest
    themes = {number: recoding.theme(theme) for number, theme in manifest.themes.items()}
    return replace(manifest, themes={number: theme for number, theme in themes.items() if theme})
