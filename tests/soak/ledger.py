"""What the soak has done on one state of the code. A visit is one transaction, so a kill loses only those under way."""

import hashlib
import json
import sqlite3
import sys
from collections import Counter
from importlib.metadata import version
from pathlib import Path

from tests.soak.report import Report
from tests.support.shared import SHARED

ROOT = Path(__file__).parents[2]
_SOAK = "commands differential ledger observing raised_numbers report sentences states subjects texts"
_SOURCES = [
    *("verifier", "models", "cardsets", "tests/support/agreement.py", "tests/support/corpus.py"),
    *(f"tests/soak/{name}.py" for name in _SOAK.split()),
]
_ONLY_SHOWN = ("verifier/cli/", "verifier/render/")
_TABLES = """
create table if not exists visits (name text primary key, counts text, hits text, faults text);
create table if not exists states (digest text primary key) without rowid;
"""


def fingerprint(root=ROOT, corpora=SHARED / "corpus"):
    """Of all that can change a result: the source, the cards, the solvers and Python."""
    total = hashlib.sha256(f"{version('z3-solver')} {version('cvc5')} {sys.version_info[:2]}".encode())
    for top, source in [*((root, name) for name in _SOURCES), (corpora, "")]:
        for path in [top / source, *sorted((top / source).rglob("*"))]:
            name = path.relative_to(top).as_posix()
            if path.is_file() and path.suffix not in (".md", ".pyc") and not name.startswith(_ONLY_SHOWN):
                total.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()[:16]


class Ledger:
    def __init__(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        self._base = sqlite3.connect(path, timeout=60)
        self._base.executescript(_TABLES)

    def close(self):
        self._base.close()

    def visits(self):
        return {name for (name,) in self._base.execute("select name from visits")}

    def record(self, visit, report):
        """Gives what it has added: nothing of a visit or a state that it had before."""
        with self._base:
            if not self._is_new("visits (name)", visit):
                return Report()
            counts = Counter(report.counts)
            for digest, of_state in report.by_state.items():
                counts.update(of_state if self._is_new("states", digest) else ["states left out: met before"])
            row = map(json.dumps, (counts, report.hits, report.faults))
            self._base.execute(
                "update visits set counts = ?, hits = ?, faults = ? where name = ?", (*row, visit)
            )
        return _report(visit, counts, report.hits, report.faults)

    def total(self):
        total = Report()
        for visit, *texts in self._base.execute("select * from visits order by name"):
            total.add(_report(visit, *map(json.loads, texts)))
        return total

    def _is_new(self, table, key):
        return self._base.execute(f"insert or ignore into {table} values (?)", (key,)).rowcount == 1


def _report(visit, counts, hits, faults):
    told = [f"{fault}\nReplay it with: python -m tests.soak --replay {visit}\n" for fault in faults]
    return Report(Counter(counts), Counter(hits), told)
