# `make fuzz` runs libFuzzer on each reader, for FUZZ_SECONDS each; fuzz-stream, fuzz-text and
# so on run one. What they learn, and any input that fails, stay in build/fuzz.

FUZZ_SECONDS ?= 600
FUZZERS := stream text lists records
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -fno-sanitize=vptr,function
WRAPPED := fail warning malloc calloc realloc free pages_map pages_unmap \
	iconv_open iconv_close input_open input_close

fuzz: $(FUZZERS:%=fuzz-%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers $(if $(PREBUILT),,all)
	@PATH='$(abspath $(BUILD))/bin':"$$PATH" tests/fuzz/run.sh $(BUILD)/fuzz $* $(FUZZ_SECONDS)

# The macro makes text blocks small, and the stream reader take any checksum.
fuzzers:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang NVCC= CFLAGS='$(FUZZ_CFLAGS)' \
		CPPFLAGS=-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION $(FUZZERS:%=$(BUILD)/fuzz/%-fuzzer)

$(FUZZERS:%=$(BUILD)/%-fuzzer): $(BUILD)/%-fuzzer: $(BUILD)/obj/tests/fuzz/%.o \
		$(call objects,tests/fuzz/survive.c) $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK) -fsanitize=fuzzer $(WRAPPED:%=-Wl,--wrap=%)

$(BUILD)/lists-fuzzer: $(call objects,tools/coherence/topic*.c tools/compound/phrase_list.c \
	tools/evaluate/test_set.c)
$(BUILD)/records-fuzzer: $(call modules_of,tools/plaintext)
$(BUILD)/records-fuzzer: OWN_LIBS = $(PLAINTEXT_LIBS) -Wl,--wrap=json_open,--wrap=json_close

.PHONY: fuzz $(FUZZERS:%=fuzz-%) fuzzers
