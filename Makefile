PYTHON ?= python3
BIN := .venv/bin
TRANSLATIONS := $(wildcard jyotisha/locale/*/LC_MESSAGES/*.po)

.PHONY: run test test-services test-install test-llama setup lint messages

run: setup
	$(BIN)/jyotisha serve

test: setup
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

test-services: setup
	$(BIN)/python -m tests.with_services $(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

# Installs from a wheel and from a git URL, so it needs the package index, and tests the last commit.
test-install: setup
	$(BIN)/python -m pytest -n 2 -m install tests/install $(ARGS)

# Needs llama.cpp's llama-server, on PATH or in LLAMA_SERVER, and downloads a 270 MB model. CI does not run it.
test-llama: setup
	$(BIN)/python -m pip install --quiet --constraint requirements.txt gguf
	$(BIN)/python -m pytest -rP tests/llama/real_server.py $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The next `make setup` compiles what you then translate.
messages: setup
	$(BIN)/jyotisha makemessages --locale zh_Hans --no-location --no-obsolete --no-wrap --ignore tests

setup: .venv/installed

.venv/installed: pyproject.toml requirements.txt $(TRANSLATIONS)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@
