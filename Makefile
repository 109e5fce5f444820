# Every target sets up what it needs, inside .venv.
#   make lab ARGS="--lang hu"     make test ARGS="-k jail"

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PINNED := .ci/constraints.txt
export PATH := $(PATH):$(abspath $(VENV))/node/bin

# uv is several times faster; pip also knows the mirrors and proxies of a pip.conf.
install = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c $(PINNED) $(1) \
	|| $(BIN)/python -m pip install -c $(PINNED) $(1)

.PHONY: lab class app site node test lint test-install test-windows browser constraints

lab: $(VENV)/.run
	$(BIN)/boardlab lab $(ARGS)

class: $(VENV)/.run
	$(BIN)/boardlab class $(ARGS)

app: $(VENV)/.run
	$(BIN)/boardlab app $(ARGS)

site: node
	$(BIN)/boardlab site build/site --serve $(ARGS)

# Unit tests, every notebook and the browser tests. A file stays on one core, as nbval needs.
# The files keep their order, so the long browser tests come first and short notebooks fill the end.
# The package is compiled first, or each server and kernel might do so anew.
test: browser node
	$(BIN)/python -m compileall -q boardlab
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Outside the checkout: from a wheel, from a git URL, and with the lowest declared versions.
test-install: browser
	$(BIN)/pytest --numprocesses=2 -m install tests/browser/test_install.py tests/test_wheels.py $(ARGS)

# The numerical, file and class-server tests, on the Windows builds under Wine.
WINDOWS_TESTS ?= tests/markov/test_accuracy.py tests/markov/test_large.py \
	tests/markov/test_known_answers.py tests/markov/test_reading.py tests/markov/test_sampling.py \
	tests/engine/test_saves.py tests/engine/test_board_files.py tests/test_files.py \
	tests/test_sheets.py tests/test_database.py tests/cli/test_course.py tests/server
test-windows: $(BIN)/uv
	PATH="$(abspath $(BIN)):$$PATH" .ci/windows $(VENV)/windows $(WINDOWS_TESTS) $(ARGS)

browser: $(VENV)/.dev
	@if command -v chromium-headless-shell >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
		chromium-headless-shell fonts-dejavu-core; \
	elif command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ]; then $(BIN)/playwright install --with-deps --only-shell chromium; \
	else $(BIN)/playwright install --only-shell chromium; fi

# The site's build needs Node.js. Without root, the official one is put inside the environment.
node: $(VENV)/.run
	@if command -v npm >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends nodejs npm; \
	else $(BIN)/python -m pip install --quiet nodeenv && $(BIN)/nodeenv --node=lts $(VENV)/node; fi

# Pin today's versions, after a change to the dependencies in pyproject.toml.
constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 \
		--all-extras pyproject.toml -o $(PINNED) $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"boardlab needs Python 3.11 or later. Name one like this: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c $(PINNED) uv

$(VENV)/.run: pyproject.toml $(PINNED) | $(BIN)/uv
	$(call install,-e .)
	@touch $@

$(VENV)/.dev: pyproject.toml $(PINNED) | $(BIN)/uv
	$(call install,-e ".[dev]")
	@touch $@ $(VENV)/.run
