"""The syntax of expressions. Python's parser reads them; nothing in them is ever evaluated."""

from __future__ import annotations

import ast
import re
import warnings

from ..errors import InputError, Place

MOST_CHARACTERS = 5_000
MOST_NODES = 1_000
DEEPEST = 40


def parse(text: str, place: Place | str) -> ast.expr:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"it is longer than {MOST_CHARACTERS} characters", place, "Split it up.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        column = getattr(error, "offset", None) or len(text)
        hint = "Compare with ==." if re.search(r"[^=!<>]=[^=]", text) else "See `verifier ask --help`."
        cause = f'"{text[:200]}" does not parse at character {column}' if text else "a part is empty"
        raise InputError(cause, place, hint) from None
    if _too_large(tree):
        raise InputError("it is too large or too deeply nested", place, "Split it up.")
    return tree


def _too_large(tree: ast.AST) -> bool:
    level, size = [tree], 0
    for _ in range(DEEPEST):
        size += len(level)
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return bool(level) or size > MOST_NODES
