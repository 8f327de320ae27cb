# Each target sets up what it needs in $(VENV). PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint types sync export docs bench

demo: $(VENV)/.package
	$(BIN)/stacknb demo

test: $(VENV)/.tools
	$(BIN)/nbdev_test

lint: $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check

types: $(VENV)/.tools
	$(BIN)/mypy

# Fails if stacknb/ or README.md is not what the notebooks give.
sync: $(VENV)/.tools
	$(BIN)/python -m stacknb_dev.sync

export: $(VENV)/.tools
	$(BIN)/python -m stacknb_dev.sync --write

# Without Quarto on PATH, micromamba fetches it from conda-forge.
# REPOSITORY=owner/name adds links to GitHub, Colab and Kaggle.
QUARTO_ENV := $(if $(shell command -v quarto),,.quarto-env)
docs: $(VENV)/.tools $(QUARTO_ENV)
	$(if $(QUARTO_ENV),micromamba run -p ./$(QUARTO_ENV)) $(BIN)/python -m stacknb_dev.site --repository "$(REPOSITORY)"

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/speed.py $(CASES)

$(VENV)/.package: settings.ini pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.tools: $(VENV)/.package tools/pyproject.toml
	$(BIN)/python -m pip install --quiet --editable . --editable tools
	@touch $@

$(VENV)/.bench: $(VENV)/.tools
	$(BIN)/python -m pip install --quiet --editable "tools[bench]"
	@touch $@

.quarto-env:
	@command -v micromamba >/dev/null || { echo "The site needs Quarto: put quarto, or micromamba, on PATH."; exit 1; }
	micromamba create --yes --quiet --prefix ./$@ --channel conda-forge quarto
