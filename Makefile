PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint openapi bench

run: $(VENV)/.run
	$(BIN)/spoons serve $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest -n 2 $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: $(VENV)/.run
	$(BIN)/python -m spoons_api.web.contract.openapi > openapi.yaml

bench: $(VENV)/.test
	cd benchmarks/speed && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	SPOONS=$(abspath $(BIN))/spoons node benchmarks/speed/run.mjs $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[redis,$*]'
	@touch $@
