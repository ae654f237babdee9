# `make bench` runs tests/bench/bench.py with the arguments in BENCH: BENCH='--list all' shows the
# jobs, and BENCH='table/w10 --timeline' runs one.
#
# GLOVE_BIN     GloVe's build folder
# OTHER_BIN     the bin folder of another build of cooc, to time beside this one
# TEST_SETS     the absolute paths of sets on which to score trained vectors
# RAW_CORPUS    the absolute path of raw prose, from which to make vectors
# PROSE_TEXTS   the absolute path of a folder with german.txt, russian.txt and so on
# SOTU          the absolute path of the State of the Union addresses, as JSON Lines
# BENCH_PYTHON  a Python that has the peers' libraries
# PREBUILT=1    times a build folder as it is

BENCH_PYTHON ?= python3
BENCH_C := $(BUILD)/bench/gencorpus $(BUILD)/bench/raw-ids
BENCH_CUDA := $(if $(NVCC),$(BUILD)/bench/plain-thrust $(BUILD)/bench/hold-gpu)

bench: $(if $(PREBUILT),,bench-programs)
	@$(BENCH_PYTHON) tests/bench/bench.py --build $(BUILD) $(BENCH)

bench-programs: all $(BENCH_C) $(BENCH_CUDA)

# The tests run the benchmark on a small corpus.
testable: $(BENCH_C)

$(BENCH_C): $(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o
$(BUILD)/bench/plain-thrust: $(BUILD)/obj/tests/bench/peers/plain-thrust.o
$(BUILD)/bench/hold-gpu: $(BUILD)/obj/tests/bench/hold-gpu.o
$(BENCH_CUDA): OWN_LIBS = $(CUDA_LIBS)

$(BENCH_C) $(BENCH_CUDA): $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK)

.PHONY: bench bench-programs
