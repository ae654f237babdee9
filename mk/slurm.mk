# cooc-slurm, and `make check-slurm`, which tests it on a two-node Slurm on loopback, as root.

ifneq ($(shell command -v python3),)
all: $(BUILD)/bin/cooc-slurm
endif

# Its modules are packed into one file, which can be copied like the other programs.
SLURM_MODULES := $(wildcard tools/slurm/*.py)
SLURM_PACKAGE := $(BUILD)/obj/slurm/cooc_slurm

$(BUILD)/bin/cooc-slurm: $(SLURM_MODULES) common/cli/cli.h
	$(call step,pack)
	$(Q)rm -rf $(SLURM_PACKAGE) && mkdir -p $(SLURM_PACKAGE) && cp $(SLURM_MODULES) $(SLURM_PACKAGE)
	$(Q)sed 's/@VERSION@/$(VERSION)/' tools/slurm/__init__.py > $(SLURM_PACKAGE)/__init__.py
	$(Q)python3 -m zipapp -p '/usr/bin/env python3' -m cooc_slurm.main:main -o $@ $(dir $(SLURM_PACKAGE))
	$(Q)chmod +x $@

# One process, since the cluster's ports are fixed.
check-slurm: $(if $(PREBUILT),,all)
	@COOC_BUILD='$(abspath $(BUILD))' $(PYTHON) -m pytest tests/slurm/on_cluster.py $(TESTS)

.PHONY: check-slurm
