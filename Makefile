# make               build every program into build/bin
# make deps GOAL...  first install, by apt, what those goals need
# make demo          take real English to word vectors; CORPUS=FILE takes your own text
# make check         run the tests; mk/check.mk has the other kinds
# make lint          run the formatters' checks and the linters
# make fuzz          fuzz the readers
# make bench         time the programs and their peers
# make install       also uninstall and dist; see mk/install.mk
#
# CC, CXX, their flags, LDFLAGS and LDLIBS are honoured. `NVCC=` builds without the GPU back end,
# `JSON_LIBS=` without plaintext, and `ICU_LIBS=` without the programs that tokenize either.
# BUILD names the folder for all that is made.

BUILD ?= build

# Conda's compilers export a BUILD of their own, such as x86_64-conda-linux-gnu.
ifneq ($(findstring -conda-linux-,$(BUILD)),)
BUILD = build
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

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

# A second make does the other goals, so that it looks for compilers and libraries afterwards.
GOALS := $(filter-out deps,$(MAKECMDGOALS))

deps:
	@mk/deps.sh $(or $(GOALS),demo check)

after-deps: deps
	@$(MAKE) $(GOALS)

$(GOALS): after-deps ; @:

.PHONY: deps after-deps $(GOALS)

endif
