# `make lint` runs every linter; each is also a target of its own.

sources = $(shell find . \( -path './$(BUILD)' -o -name build -o -name '.*' ! -name . \) -prune -o \
	-type f \( $(1) \) -printf '%P\n' | sort)
C_SOURCES = $(call sources,-name '*.c')
SHELL_SCRIPTS = .ci/run $(call sources,-name '*.bash' -o -name '*.sh' -o \
	-perm -u+x -exec grep -qE '^.!/.*\b(ba)?sh$$' {} \;)
TYPED_PYTHON = $(filter-out tests/%,$(call sources,-name '*.py')) tests/naive.py

# Debian has no ruff, so it comes from PyPI, into the build folder.
RUFF_VERSION := 0.17.8
RUFF := $(BUILD)/ruff-$(RUFF_VERSION)/bin/ruff

$(RUFF):
	python3 -m venv $(RUFF:/bin/ruff=)
	$(@D)/pip install --quiet --disable-pip-version-check ruff==$(RUFF_VERSION)

LINTERS := lint-format lint-tidy lint-shell lint-man lint-python
lint: $(LINTERS)

lint-format:
	@clang-format --dry-run --Werror $(call sources,-name '*.[ch]' -o -name '*.cpp' -o -name '*.cu' -o -name '*.cuh')

lint-tidy:
	@printf '%s\n' $(C_SOURCES) | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- \
		$(BASE_CPPFLAGS) $(ICU_CFLAGS) $(OPENBLAS_CFLAGS) $(BASE_CFLAGS) -fno-caret-diagnostics
	@clang-tidy --quiet $(call sources,-name '*.cpp') -- \
		$(BASE_CPPFLAGS) $(JSON_CFLAGS) $(BASE_CXXFLAGS) -fno-caret-diagnostics

lint-shell:
	@shellcheck --external-sources $(SHELL_SCRIPTS)

# Style messages are left out: they include references to pages that are not installed.
lint-man:
	@mandoc -T lint -W warning man/*.[1-9]

lint-python: $(RUFF)
	@$(RUFF) check --quiet --no-cache .
	@$(RUFF) format --check --quiet --no-cache .
	@mypy --cache-dir $(BUILD)/mypy --no-error-summary $(TYPED_PYTHON)

.PHONY: lint $(LINTERS)
