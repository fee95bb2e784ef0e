PROFILE ?= recorded
DATA ?= $(or $(AUTHBOOK_DATA),$(wildcard ../shared/data))
VENV ?= .venv
MACOS := $(filter Darwin,$(shell uname -s))
ENVIRONMENT ?= environment.yml
# On Linux, PyPI's torch brings gigabytes of CUDA libraries that we never use. TORCH_INDEX= (empty) takes it all the same.
TORCH_INDEX ?= $(if $(MACOS),,https://download.pytorch.org/whl/cpu)
TORCH := $(shell grep -o 'torch==[0-9.]*' pyproject.toml)
# CONDA= (empty) takes the venv and pip route even where a conda tool is installed.
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
PYTHON_VERSION := $(shell cat .python-version)
IS_OUR_PYTHON := -c 'import sys; sys.exit(not sys.version.startswith("$(PYTHON_VERSION)."))' 2>/dev/null
PYTHON ?= $(firstword $(foreach name,python$(PYTHON_VERSION) python3,$(shell $(name) $(IS_OUR_PYTHON) && echo $(name))))

BIN := $(VENV)/bin
READY := $(VENV)/.ready
# An environment that exists is updated in place, by the route that made it.
BY_CONDA := $(if $(wildcard $(VENV)/pyvenv.cfg),,$(or $(wildcard $(VENV)/conda-meta),$(CONDA)))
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

# Without the CUDA libraries, which only one build of torch needs, and which it asks for itself.
lock: $(READY)
	"$(CONDA)" env export --prefix "$(abspath $(VENV))" --no-builds | sed -E -e '/^name:/d; /^prefix:/d; /^$$/d' \
		-e '/- (nvidia-|cuda-|triton=)/d; s/\+cpu$$//; s/- authbook==.*/- -e .[dev]/' > environment.lock.yml

$(READY): $(ENVIRONMENT) pyproject.toml .python-version
ifneq ($(wildcard $(BIN)/python),)
	@$(BIN)/python $(IS_OUR_PYTHON) \
		|| { echo "authbook needs Python $(PYTHON_VERSION), and $(VENV) has another. Delete it, and run make again." >&2; exit 1; }
else ifneq ($(BY_CONDA),)
	"$(CONDA)" create --yes --prefix "$(abspath $(VENV))" --override-channels --channel conda-forge python=$(PYTHON_VERSION) pip
else
	@test -n "$(PYTHON)" || { echo "authbook needs micromamba, mamba or conda, or else Python $(PYTHON_VERSION)." >&2; exit 1; }
	$(PYTHON) -m venv "$(VENV)"
endif
ifneq ($(TORCH_INDEX),)
	$(BIN)/python -m pip install --no-deps --retries 1 --index-url "$(TORCH_INDEX)" "$(TORCH)" \
		|| echo "torch's CPU build could not be fetched, so PyPI's follows, with several GB of CUDA libraries." >&2
endif
ifneq ($(BY_CONDA),)
	"$(CONDA)" env update --prefix "$(abspath $(VENV))" --file $(ENVIRONMENT) $(if $(findstring micromamba,$(CONDA)),--yes)
else
	$(BIN)/python -m pip install --editable ".[dev]"
ifneq ($(MACOS),)
	@$(BIN)/python -c "import lightgbm" || { echo "LightGBM needs OpenMP. Run: brew install libomp" >&2; exit 1; }
endif
endif
	touch $@
