"""Opening someone's pack as a remix: its new title and author, and then its folder."""

from collections.abc import Callable
from pathlib import Path

from editor.files import folders
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Form
from editor.ui.dialogs.browser import Browser
from editor.ui.widgets.dialog import Dialog
from game.content.content import Content
from game.core.words import mark, tr
from game.level.campaign.loading import load_campaign
from game.level.manifest import LONGEST_NAME


def remix_form(path: Path, content: Content, opened: Callable[[Workspace, str], object]) -> Dialog:
    """`opened` is given the copy and a sentence on it. Raises `EditorError` for a bad pack."""
    pack, campaign = folders.open_pack(path), load_campaign(path, content=content)
    original = campaign.manifest
    credit = folders.credit_for(original, path)

    def ask_for_folder(title: str, author: str) -> None:
        if max(len(title), len(author)) > LONGEST_NAME:
            raise EditorError(
                tr("A title or a name is over {most:,} characters. Shorten it.", most=LONGEST_NAME)
            )

        def accept(folder: Path) -> None:
            copy = folders.remix(pack, folder, title, author, credit, content)
            done = mark("This is a copy of {pack}, in {folder}. The pack stays as it is.")
            opened(copy, tr(done, pack=path.name, folder=copy.folder))

        offered = folders.folder_for(path)
        heading = tr("Folder for your copy of {pack}", pack=path.name)
        form.open(Browser(heading, tr("Copy"), offered.parent, accept, name=offered.name))

    text = tr(
        "Your remix is a campaign of its own, and its title page credits {original}.",
        original=credit[:200],
    )
    for note in [note for note in campaign.notes if note.code == "misnamed-file"][:1]:
        text += "\n" + tr("A file is left out. {problem}", problem=note)
    title = tr("{title} remix", title=(original.title or path.stem)[:100])
    form = Form(tr("Remix"), text, {tr("Title"): title, tr("Author"): ""}, ask_for_folder)
    return form
