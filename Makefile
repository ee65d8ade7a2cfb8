PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-lowest lint quality speed scale cluster features load fit-weights kills

demo: $(VENV)/.installed
	$(BIN)/noteup demo

test: $(VENV)/.installed-dev
	$(BIN)/pytest -q

# The tests with every dependency at the lower bound that pyproject.toml gives it.
test-lowest:
	$(PYTHON) -m venv --clear $(VENV)-lowest
	grep -oE '"[A-Za-z0-9-]+>=[0-9.]+' pyproject.toml | grep -v setuptools | sed 's/"//; s/>=/==/' > $(VENV)-lowest/bounds.txt
	$(VENV)-lowest/bin/python -m pip install --quiet --constraint $(VENV)-lowest/bounds.txt --editable ".[dev]"
	$(VENV)-lowest/bin/pytest -q $(ARGS)

# From the root, mypy does not see the folders as one package and silently checks too little.
lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=tests $(BIN)/lint-imports --no-logo
	folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && ln -s "$(CURDIR)" "$$folder/noteup" && cd "$$folder" && \
	"$(abspath $(BIN))/mypy" --config-file noteup/pyproject.toml \
		-p noteup.analyzers -p noteup.indexer -p noteup.search -p noteup.app

kills: $(VENV)/.installed-dev
	NOTEUP_KILLS=200 $(BIN)/pytest -q tests/indexer/test_durability.py

quality speed scale cluster features load fit-weights: $(VENV)/.installed-bench
	$(BIN)/python -m benchmarks.$(subst -,_,$@) $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
