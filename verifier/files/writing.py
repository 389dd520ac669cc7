"""Writes a file whole or not at all."""

from __future__ import annotations

import shutil
import uuid
from pathlib import Path

from ..errors import InputError, Place


def write_whole(path: Path, text: str) -> None:
    """As UTF-8. Folders are made as needed, and a link is written through."""
    data = text.encode("utf-8", "backslashreplace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
        else:
            replace_file(path.resolve(), data)
    except OSError as error:
        raise InputError(f"the file cannot be written: {error.strerror}", Place(str(path))) from None


def replace_file(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new, never a part. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".verifier-{uuid.uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
