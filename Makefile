PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test lint reference gallery

site: .venv/installed
	$(BIN)/mlreport build

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/installed
	$(BIN)/python docs/make_reference.py

gallery: .venv/installed
	$(BIN)/python docs/make_gallery.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[dev]'
	touch $@
