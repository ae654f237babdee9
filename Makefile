# make               build every program into build/bin
# make deps GOAL...  first install, by apt, what those goals need
# make demo          take real English to collocations and word vectors; CORPUS=PATH takes your own
# make check         run the tests; mk/check.mk has the other kinds
# make lint          run the formatters' checks and the linters
# make fuzz          fuzz the readers
# make bench         time the programs and their peers
# make install       also uninstall and dist; see mk/install.mk
#
# CC, CXX, their flags, LDFLAGS and LDLIBS are honoured. `NVCC=` builds without the GPU back end,
# `JSON_LIBS=` without plaintext, and `ICU_LIBS=` without the programs that tokenize either.
# BUILD names the folder for all that is made. Every core is used, unless -j says otherwise.

BUILD ?= build

# Conda's compilers export a BUILD of their own, such as x86_64-conda-linux-gnu.
ifneq ($(findstring -conda-linux-,$(BUILD)),)
BUILD = build
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

# Several goals, as in `make clean all`, must not run at once, so they are left to the user's -j.
# Before version 4.4, make shows a -j from the environment only to the shell.
ifeq ($(MAKELEVEL),0)
ifeq ($(if $(filter deps,$(MAKECMDGOALS)),,$(word 2,$(MAKECMDGOALS))),)
ifeq ($(filter -j% --jobs%,$(MAKEFLAGS) $(shell echo "$$MAKEFLAGS")),)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || echo 1)
endif
endif
endif

ifeq ($(filter deps,$(MAKECMDGOALS)),)

include mk/settings.mk mk/programs.mk mk/cuda.mk mk/glove.mk
include mk/check.mk mk/fuzz.mk mk/lint.mk mk/install.mk
include mk/bench.mk mk/slurm.mk mk/example.mk
include mk/python.mk

demo: all
	@PATH='$(abspath $(BUILD))/bin':"$$PATH" demo/demo.sh '$(BUILD)/demo' $(if $(CORPUS),"$$CORPUS")

clean:
	rm -rf $(BUILD)

.PHONY: demo clean

else

# A new make does each of the other goals, so that it finds the libraries that were just installed.
GOALS := $(filter-out deps,$(MAKECMDGOALS))

deps:
	@mk/deps.sh $(or $(GOALS),demo check)

after-deps: deps
	@for goal in $(GOALS); do $(MAKE) "$$goal" || exit; done

$(GOALS): after-deps ; @:

.PHONY: deps after-deps $(GOALS)

endif
