PROFILE ?= recorded
DATA ?= $(or $(AUTHBOOK_DATA),$(wildcard ../shared/data))
VENV ?= .venv
ENVIRONMENT ?= environment.yml
# CONDA= (empty) takes the venv and pip route even where a conda tool is installed.
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
PYTHON ?= $(firstword $(foreach name,python3.12 python3.11 python3,\
	$(shell $(name) -c 'import sys; assert (3, 11) <= sys.version_info < (3, 13); print("$(name)")' 2>/dev/null)))

BIN := $(VENV)/bin
READY := $(VENV)/.ready
OPTIONS = $(if $(DATA),--data "$(DATA)") $(if $(JOBS),--jobs "$(JOBS)") $(if $(SCHEDULER),--scheduler "$(SCHEDULER)")

.PHONY: book record readme test bench lint env lock

book: $(READY)
	$(BIN)/authbook build --profile "$(PROFILE)" $(OPTIONS)

record: $(READY)
	$(BIN)/authbook record "$(PART)" $(OPTIONS)

readme: $(READY)
	$(if $(DATA),AUTHBOOK_DATA="$(DATA)") $(BIN)/python -m authbook.publish.readme

test: lint
	AUTHBOOK_TEST_DATA="$(DATA)" $(BIN)/pytest

bench: $(READY)
	$(if $(DATA),AUTHBOOK_DATA="$(DATA)") $(BIN)/python benchmarks/run.py $(ONLY)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

env: $(READY)

lock: $(READY)
	"$(CONDA)" env export --prefix "$(abspath $(VENV))" --no-builds | sed -e '/^name:/d; /^prefix:/d; /^$$/d' \
		-e 's/- authbook==.*/- -e .[dev]/' > environment.lock.yml

# An environment that exists is updated in place, by the route that made it.
$(READY): $(ENVIRONMENT) pyproject.toml
ifneq ($(wildcard $(VENV)/conda-meta),)
	"$(CONDA)" env update --prefix "$(abspath $(VENV))" --file $(ENVIRONMENT) $(if $(findstring micromamba,$(CONDA)),--yes)
else ifneq ($(and $(CONDA),$(if $(wildcard $(VENV)/pyvenv.cfg),,new)),)
	"$(CONDA)" env create --yes --prefix "$(abspath $(VENV))" --file $(ENVIRONMENT)
else
	@test -n "$(PYTHON)" || { echo "authbook needs micromamba, mamba or conda, or else Python 3.11 or 3.12." >&2; exit 1; }
	$(PYTHON) -m venv "$(VENV)"
	$(BIN)/python -m pip install --editable ".[dev]"
endif
	touch $@
