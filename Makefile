# Each target sets up what it needs in .venv. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench soak reports

demo: .venv/.base
	$(BIN)/verifier ask "can the then-clause ever fire with zero cards in hand" --card "No Answer"
	$(BIN)/verifier ask "can debt ever be overpaid"

test: .venv/.dev
	$(BIN)/pytest -n auto $(PYTEST_ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy verifier models reports
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/pytest -s -o addopts=--import-mode=importlib tests/benchmarks

soak: .venv/.dev
	$(BIN)/python -m tests.soak $(SOAK_ARGS)

reports: .venv/.base
	$(BIN)/python -m verifier_reports.regenerate

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[dev,$*]"
	touch $@
