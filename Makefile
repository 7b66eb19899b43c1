VERSION := $(shell cat .python-version)
# The default Python may be another. uv fetches the right one if it is missing.
PYTHON ?= $(shell python$(VERSION) -c 'import sys; print(sys.executable)' 2>/dev/null \
	|| uv run --no-project --python $(VERSION) python -c 'import sys; print(sys._base_executable)' 2>/dev/null)
FOUND_PYTHON = $(or $(PYTHON),$(error Install Python $(VERSION) or uv (https://docs.astral.sh/uv/) and run this again))
INSTALL := pip install --quiet --only-binary :all: -c constraints.txt
BIN := .venv/bin
DEEP := .venv-deep/bin
# The wheel maps these folders into the package. The links do the same for mypy, import-linter and editors.
LINKS := friendprint/crawler friendprint/migrations friendprint/scorer

.PHONY: demo test test-deep lint install check-wheel bench pins messages

demo: install
	$(BIN)/friendprint demo --audit

# Many tests wait for timers, so there are more workers than cores.
test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 6 --dist worksteal

# PyTorch gets an environment of its own, so that the other tests prove that nothing else needs it.
test-deep: .venv-deep/installed
	OMP_NUM_THREADS=1 $(DEEP)/pytest -m deep tests/scorer/research

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

check-wheel:
	$(FOUND_PYTHON) tests/install/check.py wheel git

# DATASET is the paper's data. Without it, the benchmarks that replay it are left out.
bench: .venv/installed-dev .venv-deep/installed
	$(BIN)/python -m benchmarks $(DATASET)
	$(DEEP)/python -m benchmarks.scorer.detectors

# Merges new texts into friendprint/locales/*.po, and lists those that await translation.
messages: .venv/installed-dev
	$(BIN)/python -m tests.languages.catalogue

# Pins what is installed now. Only names and versions are kept, so no address can get in.
pins: .venv/installed-dev
	$(BIN)/pip list --format=freeze --exclude friendprint --exclude pip --exclude setuptools | sed 's/+.*//' > constraints.txt

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python$(VERSION) $(LINKS)
	$(BIN)/$(INSTALL) -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python$(VERSION) $(LINKS)
	$(BIN)/$(INSTALL) -e '.[dev]'
	touch $@ .venv/installed

.venv-deep/installed: pyproject.toml constraints.txt constraints-deep.txt | $(DEEP)/python$(VERSION) $(LINKS)
	$(DEEP)/$(INSTALL) --no-compile -c constraints-deep.txt -e '.[deep]' hypothesis pytest pytest-asyncio
	touch $@

$(LINKS):
	ln -s ../$(@F) $@

# An environment of another Python is replaced.
$(BIN)/python$(VERSION) $(DEEP)/python$(VERSION):
	$(FOUND_PYTHON) -m venv --clear $(dir $(@D))
