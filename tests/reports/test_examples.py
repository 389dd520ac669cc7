from pathlib import Path

import pytest
from verifier_reports import regenerate

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", regenerate.REPORTS, ids=lambda path: path.name)
def test_a_worked_report_is_current(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    fresh = regenerate.written(path)
    assert str(ROOT) not in fresh
    assert path.read_text(encoding="utf-8").splitlines() == fresh.splitlines(), "run `make reports`"


def test_no_example_is_left_behind():
    kept = {path.relative_to(ROOT) for path in (ROOT / "reports" / "examples").iterdir()}
    assert kept <= set(regenerate.REPORTS)
