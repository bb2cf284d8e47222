PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint install-check bench

demo: $(VENV)/.has-core
	$(BIN)/aura demo aura-demo

test: $(VENV)/.has-dev
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: $(BIN)/python
	$(BIN)/python scripts/install_check.py

bench: $(VENV)/.has-bench
	for name in sweeps scaling campaign cluster nodes documents importing report grounding solver; do \
		$(BIN)/python -m benchmarks.$$name || exit 1; \
	done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter core,$*),,[$*])"
	touch $@
