"""The files of a path as they were at a git ref. No shell is involved, and nothing is checked out."""

from __future__ import annotations

import io
import os
import subprocess
from pathlib import Path

from ..errors import InputError

_REGULAR_FILES = (b"100644", b"100755")


def export(ref: str, path: Path, into: Path) -> Path | None:
    """Copies the file or folder as it was at `ref` into a folder. None if it did not exist then."""
    target = path.resolve()
    root = _root(target)
    if root is None:
        raise InputError(
            f"{path} is not in a git repository", "--base", "Compare two files with `diff OLD NEW`."
        )
    commit = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if commit is None:
        remedy = "Name a branch, tag or commit. In CI, fetch it first (fetch-depth: 0)."
        raise InputError(f'git knows no commit "{ref}"', "--base", remedy)
    inside = target.relative_to(root)
    listing = _git(root, "ls-tree", "-r", "-z", commit.decode().strip(), "--", inside.as_posix()) or b""
    rows = [row.partition(b"\t") for row in listing.split(b"\0") if row.startswith(_REGULAR_FILES)]
    blobs = {Path(os.fsdecode(name)): head.split()[2] for head, _, name in rows}
    blobs = {name: blob for name, blob in blobs.items() if _wanted(name, inside)}
    contents = io.BytesIO(_git(root, "cat-file", "--batch", stdin=b"\n".join(blobs.values())) or b"")
    for name in blobs:
        header = contents.readline().split()
        if len(header) != 3:
            raise InputError(f"git cannot read {name} at {ref}", "--base", "Fetch that commit in full.")
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).write_bytes(contents.read(int(header[2]) + 1)[:-1])
    return into / inside if blobs else None


def in_repository(path: Path) -> bool:
    return _root(path.resolve()) is not None


def _root(path: Path) -> Path | None:
    folder = next(parent for parent in (path, *path.parents) if parent.is_dir())
    top = _git(folder, "rev-parse", "--show-toplevel")
    return None if top is None else Path(os.fsdecode(top.rstrip(b"\r\n"))).resolve()


def _wanted(name: Path, inside: Path) -> bool:
    """A community's format may keep files one folder down, but no deeper."""
    return ".." not in name.parts and len(name.parts) - len(inside.parts) <= 2


def _git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes | None:
    command = ["git", "--literal-pathspecs", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    except FileNotFoundError:
        raise InputError("git is not installed", "--base", "Install it, or use `diff OLD NEW`.") from None
    except ValueError:  # An argument holds a null character.
        return None
    return done.stdout if done.returncode == 0 else None
