# The programs. Each folder with a main.c is one, made of that folder's files and of common/.

# Fused multiply-adds would make scores differ between processors.
BASE_CPPFLAGS := -I. -D_GNU_SOURCE
BASE_CFLAGS := -std=c11 -pthread -Wall -Wextra -Wconversion -ffp-contract=off
BASE_CXXFLAGS := -std=c++17 -pthread -Wall -Wextra -Wconversion -fno-exceptions -DNDEBUG

COMPILE = $(CC) $(BASE_CPPFLAGS) $(OWN_CPPFLAGS) $(CPPFLAGS) $(BASE_CFLAGS) $(OWN_CFLAGS) $(CFLAGS)
LINK = $(CC) $(BASE_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
	$(OWN_LIBS) $(LDLIBS) -Wl,--as-needed -lisal -lzstd -llzma -lbz2 -ldl -lm

# One short line for each step; V=1 shows the commands.
step = @mkdir -p $(@D)$(if $(V),,; echo '  $(1) $@')
Q := $(if $(V),,@)

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))
own_objects = $(call objects,$(1:%=%/*.c) $(1:%=%/*.cpp) $(1:%=%/cpu/*.c))
modules_of = $(filter-out %/main.o,$(call own_objects,$(1)))

ALL_FOLDERS := $(patsubst %/main.c,%,$(wildcard */main.c tools/*/main.c))
ICU_FOLDERS := tools/tokenize tools/concord tools/collocates tools/evaluate tools/plaintext
LEFT_OUT := $(if $(ICU_LIBS),$(if $(JSON_LIBS),,tools/plaintext),$(ICU_FOLDERS))
FOLDERS := $(filter-out $(LEFT_OUT),$(ALL_FOLDERS))
PROGRAMS := $(notdir $(FOLDERS))
COMMON := $(BUILD)/obj/libcommon.a
NO_CUDA := $(call objects,common/gpu/no_cuda.c)
LINKED_WITH := $(COMMON) $(call settings,LDFLAGS LDLIBS)

all: $(PROGRAMS:%=$(BUILD)/bin/%)
	$(if $(LEFT_OUT),@echo 'Built without $(notdir $(LEFT_OUT)): $(if $(ICU_LIBS),simdjson,ICU) is missing.')
	$(if $(GPU_NOTE),@echo '$(GPU_NOTE)')

$(foreach folder,$(FOLDERS),$(eval $(BUILD)/bin/$(notdir $(folder)): $(call own_objects,$(folder))))

$(ICU_FOLDERS:tools/%=$(BUILD)/bin/%): $(call settings,ICU_LIBS)
$(ICU_FOLDERS:tools/%=$(BUILD)/bin/%): OWN_LIBS = $(ICU_LIBS)
ICU_OBJECTS := $(call objects,$(ICU_FOLDERS:%=%/*.c) common/prose/*.c)
$(ICU_OBJECTS): $(call settings,ICU_CFLAGS)
$(ICU_OBJECTS): OWN_CPPFLAGS = $(ICU_CFLAGS)

$(call objects,common/format/checksum_avx2.c): OWN_CPPFLAGS = \
	$(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),-mavx2)

# Vectors are promised only to a tolerance, so their products may fuse.
FUSING := $(addprefix common/linalg/,eigen.c panel_product.c sparse_product.c)
$(call objects,$(FUSING)): OWN_CFLAGS = -ffp-contract=fast

OPENBLAS_CFLAGS = -DOPENBLAS_NAME='"$(OPENBLAS_NAME)"'
$(call objects,common/linalg/blas.c): $(call settings,OPENBLAS_NAME)
$(call objects,common/linalg/blas.c): OWN_CPPFLAGS = $(OPENBLAS_CFLAGS)

# This leaves just the library's folder, for the loader.
OPENBLAS_PATH = $(filter-out -l% -L%,$(OPENBLAS_LIBS))
$(BUILD)/bin/svd: $(call settings,OPENBLAS_LIBS)
$(BUILD)/bin/svd: OWN_LIBS = $(OPENBLAS_PATH)

PLAINTEXT_LIBS = $(ICU_LIBS) $(JSON_LIBS) -lstdc++
$(BUILD)/bin/plaintext: $(call settings,JSON_LIBS)
$(BUILD)/bin/plaintext: OWN_LIBS = $(PLAINTEXT_LIBS)

$(PROGRAMS:%=$(BUILD)/bin/%): $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK)

$(COMMON): $(filter-out $(NO_CUDA) $(if $(ICU_LIBS),,$(ICU_OBJECTS)),$(call objects,common/*/*.c))
	$(call step,ar)
	$(Q)rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c $(call settings,CC CPPFLAGS CFLAGS)
	$(call step,cc)
	$(Q)$(COMPILE) -MMD -MP -c -o $@ $<

# simdjson is a C++ library.
$(BUILD)/obj/%.o: %.cpp $(call settings,CXX CPPFLAGS CXXFLAGS JSON_CFLAGS)
	$(call step,c++)
	$(Q)$(CXX) $(BASE_CPPFLAGS) $(JSON_CFLAGS) $(CPPFLAGS) $(BASE_CXXFLAGS) $(CXXFLAGS) -MMD -MP -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

.PHONY: all
