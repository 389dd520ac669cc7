"""The markup of SWDestinyDB's texts."""

from __future__ import annotations

import html
import re

_TAG = re.compile(r"</?(?:b|i|em|strong|u|ul|ol|p|span|cite)\b[^<>]*>", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>|</p>", re.IGNORECASE)


def strip_markup(text: str) -> str:
    text = _BREAK.sub("\n", re.sub(r"<li>", "\n• ", text).replace("</li>", ""))
    text = html.unescape(_TAG.sub("", text))
    return re.sub(r"(?m)^ *(?:[-*] ?(?=[A-Z])|\N{LATIN SMALL LETTER A WITH CIRCUMFLEX}€¢ *)", "• ", text)
