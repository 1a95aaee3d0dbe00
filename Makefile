# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test lint test-platforms galaxy clean
.SECONDARY:

demo: .venv/with-test
	test-data/demo.sh demo

test: .venv/with-test
	"$(BIN)/pytest"

lint: .venv/with-lint
	"$(BIN)/ruff" check --no-cache .
	"$(BIN)/ruff" format --no-cache --check .
	"$(BIN)/mypy"

# Nextflow, Podman, Apptainer, Slurm and Galaxy, for real. Installs them with apt, so needs Debian and root.
test-platforms: .venv/with-test .venv/with-simulate
	tests/platforms/nextflow/run
	tests/platforms/galaxy/run

galaxy: .venv/with-simulate .venv/with-structure
	galaxy/serve

clean:
	rm -rf .venv demo

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml .venv/pyvenv.cfg
	"$(BIN)/pip" install --quiet --editable ".[$*]"
	touch $@
