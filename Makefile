# Each target sets up what it needs in .venv. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-lowest wheels lint bench soak reports

demo: .venv/.base
	$(BIN)/verifier ask "can the then-clause ever fire with zero cards in hand" --card "No Answer"
	$(BIN)/verifier ask "can debt ever be overpaid"

test: .venv/.dev
	$(BIN)/pytest -n auto $(PYTEST_ARGS)

# The same tests, with the lowest version of each dependency that pyproject.toml allows.
test-lowest: $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct -e ".[dev]"
	.venv/lowest/bin/pytest $(PYTEST_ARGS)

# Fails where a user would have to build a dependency from source.
wheels: $(BIN)/uv
	for system in manylinux_2_28 apple-darwin pc-windows-msvc; do for chip in x86_64 aarch64; do \
	  echo $$chip-$$system; \
	  $(BIN)/uv pip compile --quiet --only-binary :all: --extra cross-check --python-platform $$chip-$$system \
	    pyproject.toml > /dev/null || exit 1; \
	done; done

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

$(BIN)/uv: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[dev,$*]"
	touch $@
