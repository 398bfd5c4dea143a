PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint resolves

demo: .venv/.installed
	$(BIN)/semgraph demo
	@echo "To get the semgraph command in this shell: source $(BIN)/activate"

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

quick: .venv/.installed-dev
	$(BIN)/pytest --numprocesses 2 -m "not downloads"

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

resolves: .venv/.installed-dev
	UV=$(BIN)/uv bash .ci/resolves

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/.installed
