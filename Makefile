PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The newest gevent has no wheel for Python 3.11 on macOS, and an older wheel spares the user a compiler.
INSTALL := $(BIN)/pip install --quiet --prefer-binary --editable

NODE_BIN := node_modules/.bin
GENERATORS := clients/js/scripts/api.js clients/js/scripts/standalone.js
FORMATTED := clients/js/src clients/js/scripts clients/web examples/react/src $(wildcard examples/*_bot.mjs) tests/clients 'spoons_api/static/**/*.{js,ts}'

# The tests start hundreds of servers, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint lint-js openapi generated bundle old-browsers recording bench

run: $(VENV)/.run
	$(BIN)/spoons serve $(ARGS)

# What a contributor runs all day. tests/conftest.py says which tests are slow.
test: $(VENV)/.test
	$(BIN)/pytest -n 2 -m 'not slow' $(ARGS)

test-all: $(VENV)/.test
	$(BIN)/pytest -n 2 $(ARGS)

lint: $(VENV)/.lint lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/*.py examples/league clients/python tests/bots/slips.py
	$(BIN)/lint-imports

lint-js: node_modules/.installed
	$(NODE_BIN)/eslint .
	$(NODE_BIN)/prettier --check --log-level=warn $(FORMATTED)
	$(NODE_BIN)/tsc --noEmit -p clients/js
	$(NODE_BIN)/tsc -p clients/js/scripts
	$(NODE_BIN)/tsc
	node clients/web/check-browsers.mjs

openapi: $(VENV)/.run
	$(BIN)/spoons openapi > openapi.yaml

generated: openapi node_modules/.installed
	$(BIN)/python clients/python/generate_types.py > spoons_api/client/types.py
	$(BIN)/python clients/python/generate_routes.py > spoons_api/client/routes.py
	for script in $(GENERATORS); do node $$script || exit; done
	node clients/web/bundle.mjs

bundle: node_modules/.installed
	node clients/web/bundle.mjs

# For tests/browser. Each release of Qt's WebEngine holds the Chromium of its day.
old-browsers: $(addprefix $(VENV)/browsers/chromium-,77 83 90)
QT_77 := PyQt5==5.14.2 PyQtWebEngine==5.14.0
QT_83 := PyQt5==5.15.2 PyQtWebEngine==5.15.2
QT_90 := PyQt6==6.2.3 PyQt6-Qt6==6.2.4 PyQt6-WebEngine==6.2.1 PyQt6-WebEngine-Qt6==6.2.4
$(VENV)/browsers/chromium-%: | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --only-binary :all: --target $@ $(QT_$*)

recording: $(VENV)/.test
	$(BIN)/python -m tests.release.record

bench: $(VENV)/.test
	cd benchmarks/speed && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	SPOONS=$(abspath $(BIN))/spoons node benchmarks/speed/run.mjs $(ARGS)

# The tests ask for this too, so that they install it only when they need it.
node_modules/.installed: package.json clients/js/package.json
	npm install --ignore-scripts --include=dev --loglevel=error
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@
