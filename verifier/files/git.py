"""A checkout of an earlier commit, which git makes in a scratch folder. The repository is left as it is."""

from __future__ import annotations

import mimetypes
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError

_SET_IN_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
"""They name the hook's repository, whichever folder git is run in."""
_PLAIN_CHECKOUT = (
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
)
_MEDIA = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")
"""Card art is not worth checking out, least of all through LFS."""
_SUBMODULE = "160000"
_FETCH = "In CI, fetch the history first (fetch-depth: 0)."


class _GitError(Exception):
    pass


@dataclass
class Checkout:
    ref: str
    root: Path
    """The working tree."""
    copy: Path
    files: list[Path] = field(default_factory=list)
    """Those of the copy, its submodules' too."""
    _lacking: list[Path] = field(default_factory=list)
    """The submodules whose commit git does not have."""

    def then(self, path: Path) -> Path:
        """Where a path lies in the copy, whose own links then apply. One outside the repository stays."""
        reached = Path()
        for part in Path(os.path.abspath(path)).parts:  # noqa: PTH100
            reached = reached / part if reached.is_relative_to(self.root) else (reached / part).resolve()
        return self.copy / reached.relative_to(self.root) if reached.is_relative_to(self.root) else path

    def now(self, path: Path) -> Path:
        return self.root / path.relative_to(self.copy) if path.is_relative_to(self.copy) else path

    def require(self, path: Path) -> None:
        """Raises `InputError` if this path of the copy is missing only for want of a submodule."""
        for module in self._lacking:
            if path.resolve().is_relative_to(module):
                cause = f"git lacks the commit that the submodule {module.relative_to(self.copy)} had at {self.ref}"
                raise InputError(cause, "--base", "Run `git submodule update --init`, and fetch its history.")

    def spelt(self, text: str) -> str:
        """With "REF:" for the scratch folder, whose name must never reach the output."""
        return text.replace(f"{self.copy}{os.sep}", f"{self.ref}:").replace(str(self.copy), f"{self.ref}:.")

    def fill(self, store: Path, commit: str, into: Path) -> None:
        """`store` is a repository's own folder, such as .git."""
        into.mkdir(parents=True, exist_ok=True)
        index = self.copy.with_name(f"index-{len(self.files)}")
        settings = [part for setting in _PLAIN_CHECKOUT for part in ("-c", setting)]

        def git(*arguments: str, stdin: str = "") -> str:
            where = {"GIT_DIR": str(store), "GIT_WORK_TREE": str(into), "GIT_INDEX_FILE": str(index)}
            return _git(into, *settings, *arguments, stdin=stdin, variables=where)

        git("read-tree", "--no-recurse-submodules", commit)
        rows = [row.split("\t", 1) for row in git("ls-files", "--stage", "-z").split("\0") if row]
        names = [name for _, name in rows if not (mimetypes.guess_type(name)[0] or "").startswith(_MEDIA)]
        git("checkout-index", "--force", "-z", "--stdin", stdin="".join(f"{name}\0" for name in names))
        self.files += [into / name for name in names]
        (into / ".git").mkdir()  # The search for settings stops here, as in the working tree.
        for about, name in rows:
            if about.startswith(_SUBMODULE):
                self._fill_submodule(store, about.split()[1], into, name)

    def _fill_submodule(self, store: Path, commit: str, into: Path, name: str) -> None:
        here = self.now(into / name)
        listed = _ask(into, "config", "-z", "--file", ".gitmodules", "--get-regexp", r"\.path$") or ""
        keys = [row.partition("\n")[0] for row in listed.split("\0") if row.partition("\n")[2] == name]
        stores = [_store(here)] if (here / ".git").exists() else []
        # One that has since been moved or removed is still kept under its name.
        stores += [store / "modules" / key.removeprefix("submodule.").removesuffix(".path") for key in keys]
        for own in stores:
            if _ask(into, f"--git-dir={own}", "--work-tree=.", "cat-file", "-e", commit) is not None:
                self.fill(own, commit, into / name)
                return
        self._lacking.append(into / name)

    def relink(self) -> None:
        """Each link leads where it would from the working tree, and never back to today's files."""
        for link in filter(Path.is_symlink, self.files):
            target = self.then(self.now(link).parent / link.readlink())
            link.unlink()
            link.symlink_to(os.path.normpath(target))


@contextmanager
def checkout_of_merge_base(ref: str, near: Path) -> Iterator[Checkout]:
    """The commit at which the work in hand parted from `ref`, in the repository that holds `near`."""
    root = _repository_for(near)
    commit = _merge_base(root, ref)
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Checkout(ref, root, Path(scratch).resolve() / "copy")
        try:
            checkout.fill(_store(root), commit or "--empty", checkout.copy)
        except _GitError as error:
            raise InputError(f"git cannot check out {ref}", "--base", checkout.spelt(str(error))) from None
        checkout.relink()
        yield checkout


def working_tree(path: Path) -> Path | None:
    """The top of the repository that holds the path, which need not exist."""
    start = Path(os.path.abspath(path))  # noqa: PTH100
    top = _ask(next(filter(Path.is_dir, (start, *start.parents))), "rev-parse", "--show-toplevel")
    return Path(top).resolve() if top else None


def _repository_for(path: Path) -> Path:
    """A ref is one of the current folder's repository, where that holds the path through a link or a submodule."""
    own, here = working_tree(path.resolve()), working_tree(Path())
    outer = own
    while outer not in (None, here):
        assert outer is not None
        above = _ask(outer, "rev-parse", "--show-superproject-working-tree")
        outer = Path(above).resolve() if above else None
    if root := outer or own or working_tree(path.parent):
        return root
    raise InputError(f"{path} is not in a git repository", "--base", "Compare two files with `diff OLD NEW`.")


def _merge_base(root: Path, ref: str) -> str | None:
    """None before the first commit, where HEAD stands for nothing at all."""

    def commit_of(name: str) -> str | None:
        return _ask(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")

    if not (commit := commit_of(ref)):
        if ref == "HEAD":
            return None
        raise InputError(f'git knows no commit "{ref}"', "--base", f"Name a branch, tag or commit. {_FETCH}")
    # During a merge, the working tree has the other side's changes too.
    if base := _ask(root, "merge-base", commit, "HEAD", *filter(None, [commit_of("MERGE_HEAD")])):
        return base
    raise InputError(f'git finds no commit that "{ref}" and HEAD have in common', "--base", _FETCH)


def _store(working_tree: Path) -> Path:
    return Path(_git(working_tree, "rev-parse", "--absolute-git-dir"))


def _ask(folder: Path, *arguments: str) -> str | None:
    try:
        return _git(folder, *arguments)
    except _GitError:
        return None


def _git(folder: Path, *arguments: str, stdin: str = "", variables: Mapping[str, str] | None = None) -> str:
    """No shell is involved."""
    environment = {name: value for name, value in os.environ.items() if name not in _SET_IN_HOOKS}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            input=os.fsencode(stdin),
            env=environment | dict(variables or {}),
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise InputError("git is not installed", "--base", "Install it, or use `diff OLD NEW`.") from None
    except ValueError as error:  # An argument holds a null character.
        raise _GitError(error) from None
    if done.returncode:
        raise _GitError(done.stderr.decode(errors="replace").strip())
    return os.fsdecode(done.stdout).removesuffix("\n")
