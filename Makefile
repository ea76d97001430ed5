PYTHON ?= python3
BIN := .venv/bin
# Each test process and server would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE
PARALLEL := -n auto --maxprocesses 4 --dist loadfile
# Passed to pytest: make test TESTS="tests/rules -x"
TESTS ?= $(PARALLEL) --ignore tests/browser -m "not (live or search)"

.PHONY: run party test test-live check lint-web bench faults messages pins

run: .venv/run.stamp
	$(BIN)/treehouse

party: .venv/run.stamp
	$(BIN)/treehouse party

test: .venv/dev.stamp
	$(BIN)/pytest $(TESTS)

# The tests that need a browser or a running server, and the long searches.
test-live: .venv/dev.stamp
	$(BIN)/pytest $(PARALLEL) -m "live or search"

check: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

# Needs Node, which running and testing do not.
lint-web: .venv/dev.stamp
	$(BIN)/python scripts/lint_web.py

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks.evening; evening=$$?; $(BIN)/python -m benchmarks.site && exit $$evening

faults: .venv/dev.stamp
	KILLS=50 OUTAGE_SECONDS=45 STORIES=100 $(BIN)/pytest -s -o faulthandler_timeout=3600 \
		tests/site/test_faults.py tests/site/test_trouble.py tests/whole_site

messages: .venv/dev.stamp
	$(BIN)/python scripts/messages.py

pins: .venv/dev.stamp
	$(BIN)/uv pip compile $(PIN) --extra postgres -o requirements.txt
	$(BIN)/uv pip compile $(PIN) --all-extras -c requirements.txt -o requirements-dev.txt
PIN := pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Treehouse needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

.venv/dev.stamp: requirements-dev.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt -e .
	touch $@ .venv/run.stamp
