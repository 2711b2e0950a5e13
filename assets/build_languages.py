"""Bring each catalogue in assets/languages up to date with the sentences in the code.

With a language's code, such as `fr`, it also starts a catalogue for that language.
"""

import ast
import inspect
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

PROJECT = Path(__file__).resolve().parent.parent
LANGUAGES = PROJECT / "assets" / "languages"
CAMPAIGNS = [PROJECT / "levels", *sorted((PROJECT / "assets" / "campaigns").glob("[!.]*"))]
# How many of each function's leading arguments are text to translate.
FUNCTIONS = {"tr": 1, "mark": 1, "trn": 2, "mark_plural": 2, "trc": 2}


def sources() -> list[Path]:
    return sorted(file for top in ("game", "editor") for file in (PROJECT / top).rglob("*.py"))


def marked(tree: ast.AST) -> Iterator[tuple[str, list[ast.Constant]]]:
    """Each call with a sentence to translate. Babel's own scanner misses those in an f-string."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in FUNCTIONS:
            texts = call.args[: FUNCTIONS[call.func.id]]
            if all(isinstance(text, ast.Constant) for text in texts):
                yield call.func.id, texts


def help_texts(tree: ast.AST) -> Iterator[ast.Constant]:
    """The docstring of each click command, and the `help` of each option."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            decorators = [ast.unparse(each) for each in node.decorator_list]
            if any(each.startswith(("click.command", "click.group")) for each in decorators):
                yield node.body[0].value
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "click.option":
            yield from (word.value for word in node.keywords if word.arg == "help")


def template() -> Catalog:
    """Every sentence of the programs and of the bundled campaigns."""
    catalog = Catalog()
    for file in sources():
        place = [(file.relative_to(PROJECT).as_posix(), None)]
        tree = ast.parse(file.read_bytes())
        for node in help_texts(tree):
            catalog.add(inspect.cleandoc(node.value), locations=place)
        for function, nodes in sorted(marked(tree), key=lambda call: call[1][0].lineno):
            texts = [node.value for node in nodes]
            context = texts.pop(0) if function == "trc" else None
            sentence = tuple(texts) if len(texts) == 2 else texts[0]
            catalog.add(sentence, context=context, locations=place)
    for file in (folder / "campaign.toml" for folder in CAMPAIGNS):
        place = [(file.relative_to(PROJECT).as_posix(), None)]
        campaign = tomllib.loads(file.read_text(encoding="utf-8"))
        for text in campaign_texts(campaign):
            catalog.add(text, context=campaign["title"], locations=place)
    return catalog


def campaign_texts(campaign: dict) -> Iterator[str]:
    yield from (campaign[key] for key in ("title", "intro", "ending"))
    yield from (*campaign["names"].values(), *campaign["texts"].values())
    for kind in ("tiles", "enemies", "custom_themes"):
        for row in campaign.get(kind, {}).values():
            yield from (row[key] for key in ("name", "noun", "hint", "text") if key in row)


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, abort_invalid=True)


def write(catalog: Catalog, file: Path) -> None:
    for message in catalog:
        message.flags.discard("python-format")  # Babel mistakes "60% slower" for a % format.
    with file.open("wb") as out:
        write_po(out, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def untranslated(catalog: Catalog) -> list[Message]:
    """Includes fuzzy entries: Babel's guesses, which are not used until someone checks them."""
    return [m for m in catalog if m.id and (m.fuzzy or not all(forms(m.string or "")))]


def forms(text: str | Sequence[str]) -> list[str]:
    """One text, or each form of a plural."""
    return [text] if isinstance(text, str) else list(text)


def started(code: str) -> Catalog:
    return Catalog(
        code,
        project="Infame",
        version="",
        header_comment="# Infame's sentences. See docs/languages.md.",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


if __name__ == "__main__":
    sentences = template()
    for code in {*sys.argv[1:], *(file.stem for file in LANGUAGES.glob("*.po"))}:
        file = LANGUAGES / f"{code}.po"
        catalog = read(file) if file.exists() else started(code)
        catalog.update(sentences, update_creation_date=False)
        write(catalog, file)
        print(f"{file.name}: {len(untranslated(catalog))} of {len(catalog)} still to translate")
