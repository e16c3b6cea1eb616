# Each target sets up what it needs in $(VENV). The work itself is in `checkedplay`.
PYTHON ?= python3
VENV ?= .venv
ARGS ?=

RUN = $(VENV)/bin/python -m
INSTALLED = $(VENV)/installed
JAVASCRIPT = .ci/node_modules/.package-lock.json
EXTRAS_dev = [dev,cluster]
EXTRAS_lab = [lab]

.PHONY: book test check accept challenge diff lab preview serve pdf lint bench wheel-test portable help

book: $(INSTALLED)-book ## Execute what is stale, fail on drift, build _build/html
	$(RUN) checkedplay build $(ARGS)

test: $(INSTALLED)-dev $(if $(shell command -v npm),$(JAVASCRIPT)) ## Run the tests
	$(RUN) pytest --numprocesses auto --maxprocesses 4 --dist loadscope $(ARGS)

check: $(INSTALLED)-book ## Execute everything afresh: the drift check and nbval
	$(RUN) checkedplay check $(ARGS)

accept: $(INSTALLED)-book ## Publish the computed values as the new baseline
	$(RUN) checkedplay accept $(ARGS)

challenge: $(INSTALLED)-book ## Try every sampled conclusion on fresh seeds
	$(RUN) checkedplay challenge $(ARGS)

diff: $(INSTALLED)-book ## Show what a reader would see changed since a git revision
	$(RUN) checkedplay diff $(ARGS)

lab: $(INSTALLED)-lab ## Open the notebooks in JupyterLab
	$(RUN) checkedplay lab $(ARGS)

preview: $(INSTALLED)-book ## Show a draft that follows every save; publish nothing
	$(RUN) checkedplay preview $(ARGS)

serve: book ## Serve the built site
	$(RUN) checkedplay serve

pdf: book ## Print the whole book to _build/checked-play.pdf
	$(RUN) checkedplay pdf

lint: $(INSTALLED)-dev $(JAVASCRIPT) ## Run ruff, mypy, import-linter and Biome
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(VENV)/bin/python -c 'from importlinter.cli import lint_imports_command as run; run()' --no-cache
	.ci/node_modules/.bin/biome lint --error-on-warnings

bench: $(INSTALLED)-book ## Measure each speed and memory target beside its baseline
	$(RUN) benchmarks $(ARGS)

wheel-test: $(INSTALLED)-dev ## Install a wheel elsewhere and build the book from it
	$(VENV)/bin/python .ci/wheel_test.py $(ARGS)

portable: $(INSTALLED)-dev ## Check with no vector code, one worker, an ASCII locale, another zone
	$(VENV)/bin/python .ci/portable.py $(ARGS)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1 /p' Makefile | while read -r name does; do \
		printf '%-12s%s\n' "$$name" "$$does"; done

$(VENV)/bin/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(JAVASCRIPT): .ci/package.json .ci/package-lock.json
	@command -v npm >/dev/null || { echo 'Linting the JavaScript needs npm, from Node.js.'; exit 1; }
	cd .ci && npm ci --ignore-scripts --no-audit --no-fund --loglevel error

$(INSTALLED)-%: requirements.txt pyproject.toml | $(VENV)/bin/python
	$(RUN) pip install --quiet --constraint requirements.txt --editable '.$(EXTRAS_$*)'
	@$(VENV)/bin/python -S .ci/relative_install.py $(VENV)
	@touch $@ $(INSTALLED)-book
