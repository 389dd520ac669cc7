"""Writing GitHub's Markdown: text that stays text, and a document that fits in a comment."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..values import by_value
from .phrases import count, listed, one_line

MOST_BYTES = 60_000
"""A comment holds 65,536 characters. The rest is for the note of what was cut, and for the poster's own."""

_LONGEST_TEXT = 2_000
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_SYNTAX = re.compile(r"[\\`*_\[\]|~$#]|:(?=\S)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?:\s|$))")
# GitHub finds mentions, issue numbers and emoji after it has removed the backslashes.
_SUMMONS = re.compile(r"(?<=[@#:])(?=\w)")
_WORD_JOINER = "&#8288;"


@by_value
class Entry:
    """A part of a document that is kept or cut whole."""

    noun: str
    text: str
    """With the line breaks that part it from the entry before."""


def text(words: str) -> str:
    escaped = _SYNTAX.sub(r"\\\g<0>", _clipped(words)).translate(_ENTITIES)
    return _SUMMONS.sub(_WORD_JOINER, _LIST_NUMBER.sub(r"\1\\", escaped))


def code(words: str) -> str:
    """Not for a table's cell, where a bar would end it."""
    inner = _clipped(words)
    fence = "`" * (max(map(len, re.findall("`+", inner)), default=0) + 1)
    padding = " " if "`" in inner else ""
    return f"{fence}{padding}{inner}{padding}{fence}" if inner else ""


def tagged(tag: str, words: str) -> str:
    """Unlike asterisks, a tag works whatever characters stand beside it."""
    return f"<{tag}>{text(words)}</{tag}>"


def folded(summary: str, *paragraphs: str) -> str:
    """The summary is HTML, and so never a user's text. With nothing to hold, there is no fold."""
    body = "\n\n".join(filter(None, paragraphs))
    return body and f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def entry(noun: str, *paragraphs: str) -> Entry:
    return Entry(noun, "".join(f"\n\n{paragraph}" for paragraph in paragraphs if paragraph))


def table(noun: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[Entry]:
    """An entry for each row of plain text. The first carries the header."""
    head = f"\n{row(header)}\n|{'---|' * len(header)}"
    return [Entry(noun, ("" if index else f"\n{head}") + f"\n{row(one)}") for index, one in enumerate(rows)]


def document(
    title: str, summary: str, entries: Iterable[Entry], footnotes: Iterable[str] = (), room: int = MOST_BYTES
) -> str:
    """Keeps the entries that fit, in order, and says how many of each kind did not."""
    parts = [f"## {title}", f"\n\n{summary}" if summary else ""]
    foot = f"\n\n{tagged('sub', notes)}" if (notes := " ".join(footnotes)) else ""
    room -= len("".join([*parts, foot]).encode())
    cut = Counter[str]()
    for each in entries:
        size = len(each.text.encode())
        if size > room or cut[each.noun]:
            cut[each.noun] += 1
        else:
            parts.append(each.text)
            room -= size
    if cut:
        what = listed([count(number, f"more {noun}") for noun, number in cut.items()])
        parts.append(f"\n\n**Left out to fit GitHub's size limit: {what}.** `--format json` has everything.")
    return "".join([*parts, foot, "\n"])


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(text, cells))} |"


def _clipped(words: str) -> str:
    line = one_line(words).strip()
    extra = len(line) - _LONGEST_TEXT
    return f"{line[:_LONGEST_TEXT]}... ({count(extra, 'more character')} cut)" if extra > 0 else line
