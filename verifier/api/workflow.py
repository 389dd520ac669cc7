"""The GitHub workflow that `init` writes."""

from __future__ import annotations

import json
import os
import re
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from ..files.problems import warn

# A pull request from a fork gets no variables or secrets of the repository, so it uses none.
_WORKFLOW = """\
name: {title}
on: [push, pull_request]
permissions:
  contents: read
env:
  # What pip installs rules-verifier from: a git URL, or the address or path of a wheel.
  RULES_VERIFIER: {source}
jobs:
  verify:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: {folder}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true
          submodules: recursive
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the verifier
        run: pip install "${{RULES_VERIFIER:?Set it at the top of this workflow}}"
        working-directory: .
      - name: Check the cards
        run: |
          base=${{GITHUB_BASE_REF:+--base=origin/$GITHUB_BASE_REF}}
          verifier check $base --format summary >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
          verifier check $base --format github
      - name: Compare the wordings
        if: ${{{{ github.event_name == 'pull_request' && !cancelled() }}}}
        run: |
          base=--base=origin/$GITHUB_BASE_REF
          verifier diff $base --format summary >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
          verifier diff $base --format github
"""


def workflow_for(folder: Path, source: str | None) -> dict[Path, str]:
    """GitHub looks only at the top of a repository, so that is where it goes."""
    real = folder.resolve()
    top = next((above for above in (real, *real.parents) if (above / ".git").exists()), real)
    inside = real.relative_to(top)
    name = re.sub(r"[^\w.-]+", "-", "-".join(["cards", *inside.parts]))
    path = (Path(os.path.relpath(top)) if inside.parts else folder) / ".github" / "workflows" / f"{name}.yml"
    source = source or _installed_from()
    if not source and not path.exists():
        warn(f"set RULES_VERIFIER at the top of {path} to the git URL that you take the verifier from")
    values = {"title": " ".join(["Cards", *inside.parts]), "source": source, "folder": inside.as_posix()}
    return {
        path: _WORKFLOW.format_map(
            {key: json.dumps(text, ensure_ascii=False) for key, text in values.items()}
        )
    }


def _installed_from() -> str:
    """The address that pip recorded, less any password. A folder on this machine is of no use to a server."""
    record = json.loads(distribution("rules-verifier").read_text("direct_url.json") or "{}")
    address = urlsplit(record.get("url", ""))
    if address.scheme not in ("http", "https"):
        return ""
    public = address._replace(netloc=address.netloc.rpartition("@")[2], query="").geturl()
    return f"{origin['vcs']}+{public}@{origin['commit_id']}" if (origin := record.get("vcs_info")) else public
