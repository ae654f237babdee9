# `make` builds every program into build/bin.

BUILD ?= build
CFLAGS ?= -O3 -g
NVCC ?= $(shell command -v nvcc)
NVCCFLAGS ?= -O3
CUDA_ARCH ?= 75 80 90 100 120

override CPPFLAGS += -I. -D_GNU_SOURCE
override CFLAGS += -std=c11 -pthread -Wall -Wextra -Wconversion -ffp-contract=off
override LDLIBS += -lm

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))

FOLDERS := $(patsubst %/main.c,%,$(wildcard */main.c tools/*/main.c))
COMMON := $(BUILD)/obj/libcommon.a

all: $(addprefix $(BUILD)/bin/,$(notdir $(FOLDERS)))

$(foreach folder,$(FOLDERS),$(eval $(BUILD)/bin/$(notdir $(folder)): $(call objects,$(folder)/*.c)))

ifeq ($(NVCC),)
$(BUILD)/bin/pairs: $(call objects,pairs/gpu/absent.c)
else
CUDA_HOME ?= $(dir $(realpath $(NVCC)))..
$(BUILD)/bin/pairs: $(call objects,pairs/gpu/*.cu)
$(BUILD)/bin/pairs: override LDLIBS += -L$(CUDA_HOME)/lib64 -lcudart_static -lstdc++ -ldl -lrt
endif

$(BUILD)/bin/%: $(COMMON)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(COMMON) $(LDLIBS)

$(COMMON): $(call objects,common/*.c common/*/*.c)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

GENCODE = $(foreach arch,$(CUDA_ARCH),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	-gencode arch=compute_$(firstword $(CUDA_ARCH)),code=compute_$(firstword $(CUDA_ARCH))

$(BUILD)/obj/%.o: %.cu
	@mkdir -p $(@D)
	$(NVCC) $(CPPFLAGS) $(NVCCFLAGS) -std=c++17 $(GENCODE) -MMD -MP -c -o $@ $<

# tests/unit/test_NAME.c becomes $(BUILD)/tests/test_NAME, with the modules of the programs whose
# headers it includes.
included = $(foreach folder,$(FOLDERS),$(if $(shell grep -l 'include "$(folder)/' $(1)),$(folder)))
modules = $(filter-out %/main.o,$(call objects,$(1:%=%/*.c) $(1:%=%/gpu/absent.c)))
$(foreach test,$(wildcard tests/unit/test_*.c),$(eval \
	$(test:tests/unit/%.c=$(BUILD)/tests/%): $(call objects,$(test)) $(call modules,$(call included,$(test)))))

$(BUILD)/tests/%: $(COMMON)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(COMMON) $(LDLIBS)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

.PHONY: all clean
