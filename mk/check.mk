# check          all tests, counting on the CPU
# check-gpu      the same, counting on the GPU; fails if there is none
# check-asan     the same, built with AddressSanitizer and UndefinedBehaviorSanitizer
# check-tsan     the same, built with ThreadSanitizer
# check-aarch64  the same, cross-compiled and run under qemu-user
# check-install  installs from the archive and from a clone, and uses the result
#
# TESTS='-k window' passes arguments to pytest. PREBUILT=1 tests a build folder as it is.

# The python3 on PATH may be one that does not see the system's packages.
python_with = $(shell for python in python3 /usr/bin/python3; do \
	$$python -c 'import $(1)' 2>/dev/null && echo $$python && break; done)
PYTHON ?= $(or $(call python_with,pytest; import scipy),$(call python_with,pytest), \
	$(error pytest is missing; run `make deps check`))
PYTEST = python=$(PYTHON); COOC_BUILD='$(abspath $(TESTED))' $$python -m pytest \
	$$($$python -c 'import xdist; print("-n auto")' 2>/dev/null)
TESTED = $(BUILD)

# A unit test is linked with common/. One that tests a program's modules names the program here.
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))
UNIT_TESTS := $(filter-out $(if $(ICU_LIBS),,%_splitter %/test_sentence_breaks %/test_tokenizer),$(UNIT_TESTS))
$(BUILD)/tests/test_decode: $(call modules_of,tools/decode)
$(BUILD)/tests/test_false_sums $(BUILD)/tests/test_selection: $(call modules_of,pmi)
$(BUILD)/tests/test_id_ring: $(call modules_of,pairs)
$(BUILD)/tests/test_word_runs: $(call modules_of,vocab)

$(UNIT_TESTS): $(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(NO_CUDA)
$(UNIT_TESTS): OWN_LIBS = $(ICU_LIBS) $(OPENBLAS_PATH)
$(BUILD)/obj/tests/unit/%.o: OWN_CPPFLAGS = $(ICU_CFLAGS)
$(BUILD)/tests/simd-level: $(call objects,tests/unit/simd_level.c)

$(UNIT_TESTS) $(BUILD)/tests/simd-level: $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK)

$(BUILD)/tests/inject.so: tests/faults/inject.c $(call settings,CC CPPFLAGS CFLAGS)
	$(call step,cc)
	$(Q)$(COMPILE) -U_FORTIFY_SOURCE -fno-builtin -fPIC -shared -o $@ $< -ldl

testable: all $(UNIT_TESTS) $(BUILD)/tests/simd-level $(if $(COOC_INSTRUMENTED),,$(BUILD)/tests/inject.so)

# It outlives fail() as the fuzzers do.
$(BUILD)/tests/every-damage: $(call objects,tests/faults/every_damage.c tests/fuzz/survive.c) \
		$(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK) $(WRAPPED:%=-Wl,--wrap=%)

testable: $(BUILD)/tests/every-damage

# PROGRAM-injected is a program with a GPU back end, whose GPU misbehaves on request.
GPU_WRAPPED := cudaMalloc cudaFree cudaHostRegister cudaStreamSynchronize

define injected_program
testable: $(BUILD)/tests/$(notdir $(1))-injected
$(BUILD)/tests/$(notdir $(1))-injected: $(call own_objects,$(1)) $(call gpu_objects,$(1)) \
		$(call objects,tests/faults/inject_gpu.cu) $(LINKED_WITH)
	$$(call step,link)
	$$(Q)$$(LINK) $$(OPENBLAS_PATH) $$(CUDA_LIBS) $(GPU_WRAPPED:%=-Wl,--wrap=%)
endef
$(foreach folder,$(if $(BUILT_ARCH),$(GPU_FOLDERS)),$(eval $(call injected_program,$(folder))))

check: export COOC_DEVICE = cpu
check-gpu: export COOC_DEVICE = gpu
check check-gpu: $(if $(PREBUILT),,testable)
	@$(PYTEST) $(TESTS)

SANITIZE_asan := -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZE_tsan := -fsanitize=thread

# Sanitizers make the dense algebra so slow that tests of vectors would take most of the time.
ifneq ($(filter asan tsan,$(COOC_INSTRUMENTED)),)
$(call objects,common/linalg/panel_product.c): override CFLAGS += -fno-sanitize=all
$(call objects,common/linalg/eigen.c): override CFLAGS += -fno-sanitize=thread
endif

# The tests start thousands of short programs, which take a quarter less time with the sanitizer's
# library linked in. Clang does that unasked.
STATIC_SANITIZERS = $(if $(findstring clang,$(shell $(CC) --version)),, \
	-static-libasan -static-libubsan -static-libtsan)

check-asan check-tsan: check-%:
	@$(MAKE) check BUILD=$(BUILD)/$* NVCC= COOC_INSTRUMENTED=$* \
		LDFLAGS=$(call quoted,$(LDFLAGS) $(STATIC_SANITIZERS)) \
		CFLAGS='-O1 -g1 -fno-omit-frame-pointer $(SANITIZE_$*)'

ARM := $(BUILD)/aarch64

$(ARM)/root/libicuuc.so: tests/emulate.sh
	rm -rf $(@D)
	tests/emulate.sh libraries $(@D)

# The headers of the libraries are portable, so the host's copies serve.
check-aarch64: TESTED = $(ARM)/emulated
check-aarch64: export COOC_INSTRUMENTED = qemu
check-aarch64: $(ARM)/root/libicuuc.so
	@$(MAKE) testable BUILD=$(ARM) NVCC= CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		CPPFLAGS='-idirafter /usr/include -idirafter /usr/include/$(shell $(CC) -print-multiarch)' \
		CFLAGS='-O2 -Werror' LDFLAGS='-L$(<D)' \
		JSON_LIBS=-lsimdjson ICU_LIBS='$< -Wl,--allow-shlib-undefined,-rpath-link,$(<D)/usr/lib/aarch64-linux-gnu'
	@tests/emulate.sh programs $(<D) $(ARM) $(TESTED)
	@$(PYTEST) $(TESTS)

check-install:
	@tests/install.sh

.PHONY: testable check check-gpu check-asan check-tsan check-aarch64 check-install
