# cooc-slurm, and `make check-slurm`, which tests it on a two-node Slurm on loopback, as root.

all: $(BUILD)/bin/cooc-slurm

$(BUILD)/bin/cooc-slurm: tools/slurm/cooc-slurm.py common/cli/cli.h
	$(call step,copy)
	$(Q)sed 's/@VERSION@/$(VERSION)/' $< > $@ && chmod +x $@

# One process, since the cluster's ports are fixed.
check-slurm: $(if $(PREBUILT),,all)
	@COOC_BUILD='$(abspath $(BUILD))' $(PYTHON) -m pytest tests/slurm/on_cluster.py $(TESTS)

.PHONY: check-slurm
