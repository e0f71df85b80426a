PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint

demo: $(VENV)/.base
	$(BIN)/syntsent topics examples/hotels.csv

test: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: setup.cfg | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.dev: setup.cfg | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0 -e ".[train,dask,dev]"
	touch $@ $(VENV)/.base

docs/explanation.svg: $(wildcard spacy_syntsent/data/en/*.*) $(VENV)/.base
	$(BIN)/syntsent explain "The room wasn't very clean, but the staff were wonderful." --html $@
