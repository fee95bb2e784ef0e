PROFILE ?= recorded
DATA ?= $(or $(AUTHBOOK_DATA),$(wildcard ../shared/data))
VENV ?= .venv
MACOS := $(filter Darwin,$(shell uname -s))
ENVIRONMENT ?= environment$(if $(MACOS),.macos).yml
# On Linux, PyPI's torch brings gigabytes of CUDA libraries that we never use. TORCH_INDEX= (empty) takes it all the same.
TORCH_INDEX ?= $(if $(MACOS),,https://download.pytorch.org/whl/cpu)
TORCH := $(shell grep -o 'torch==[0-9.]*' pyproject.toml)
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
ifneq ($(TORCH_INDEX),)
	$(BIN)/python -m pip install --no-deps --retries 1 --index-url "$(TORCH_INDEX)" "$(TORCH)" \
		|| echo "torch's CPU build could not be fetched, so PyPI's follows, with several GB of CUDA libraries." >&2
endif
	$(BIN)/python -m pip install --editable ".[dev]"
ifneq ($(MACOS),)
	@$(BIN)/python -c "import lightgbm" || { echo "LightGBM needs OpenMP. Run: brew install libomp" >&2; exit 1; }
endif
endif
	touch $@
