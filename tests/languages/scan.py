"""Reads the source for words that would stay in English. `python -m tests.languages.scan PATH`."""

import ast
import re
import sys
from pathlib import Path

from assets.build_languages import FUNCTIONS, PROJECT, help_texts, marked, sources

_WORD = r"(\b[A-Za-z]{2,}\b)"
# Two words, a word beside a place, or a label.
_WORDS = re.compile(rf"({_WORD}|\}})[,.:]? +{_WORD}|{_WORD}:? \{{\}}|^[A-Z][a-z]+(\.\.\.|[.!?:])?$")
_KEY = r"Ctrl|Alt|Shift|Enter|Esc|Tab|Space|Backspace|Delete|Up|Down|Left|Right|Home|End|F\d+|\w"
_CHORDS = re.compile(rf"({_KEY})((\+|, | or )({_KEY}))*")  # They are English until `shown`.
# On a line whose text no user reads, or that must be the same in every language.
EXCUSE = "# Not translated"
_TRANSLATORS = {*FUNCTIONS, "figure", "and_list", "or_list"} - {"mark", "mark_plural"}


def faults(source):
    """Each is a line's number and what is wrong there."""
    tree, lines = ast.parse(source), source.splitlines()
    nodes = list(ast.walk(tree))
    found = [*_unmarked(tree, nodes), *_assembled(nodes), *_too_early(tree)]
    return sorted(
        (node.lineno, fault)
        for node, fault in found
        if not any(EXCUSE in line for line in lines[max(0, node.lineno - 2) : node.end_lineno])
    )


def _unmarked(tree, nodes):
    spared = {node for _, texts in marked(tree) for node in texts} | {*help_texts(tree)}
    for node in nodes:
        if isinstance(node, ast.Expr):  # A docstring.
            spared.add(node.value)
        elif isinstance(node, ast.JoinedStr):
            spared.update(node.values)
        elif _is_for_developers(node):
            spared.update(ast.walk(node))
        for field in ("annotation", "returns"):
            if annotation := getattr(node, field, None):
                spared.update(ast.walk(annotation))
    for node in nodes:
        if not isinstance(node, ast.Constant | ast.JoinedStr):
            continue
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(_text(part) for part in parts)
        if node not in spared and text != "Infame" and _WORDS.search(text):
            yield node, f"{text!r} is not marked for translation"


def _text(node):
    if isinstance(node, ast.FormattedValue):
        return "{}"
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _is_for_developers(node):
    if isinstance(node, ast.Constant):
        return _CHORDS.fullmatch(_text(node))
    if isinstance(node, ast.keyword):
        return node.arg == "mind"  # The name of a class.
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", "") in ("__all__", "__slots__")
    return isinstance(node, ast.Assert) or _called(node) in ("TypeVar", "cast", "AssertionError")


def _assembled(nodes):
    for node in nodes:
        texts = node.args[: FUNCTIONS[_called(node)]] if _called(node) in FUNCTIONS else []
        if any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in texts):
            yield node, "the catalogue cannot list a sentence that is worked out"


def _too_early(node):
    """Translations that are made on import, before the language is known."""
    if _called(node) in _TRANSLATORS:
        yield node, "this is translated on import: use mark here, and tr where it is shown"
    is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
    parts = [node.args, *getattr(node, "decorator_list", ())] if is_function else None
    for part in parts or ast.iter_child_nodes(node):
        yield from _too_early(part)


def _called(node):
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def report(files):
    return [
        f"{file.relative_to(PROJECT)}:{line}: {fault}"
        for file in files
        for line, fault in faults(file.read_text(encoding="utf-8"))
    ]


if __name__ == "__main__":
    tops = [Path(top).resolve() for top in sys.argv[1:]] or [PROJECT]
    print(*report(file for file in sources() if any(map(file.is_relative_to, tops))), sep="\n")
