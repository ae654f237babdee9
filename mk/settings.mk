# What a user may set. Each value is kept in a file of its own, which the targets that use it
# depend on, so a changed value rebuilds them.

SETTINGS := CC CPPFLAGS CFLAGS LDFLAGS LDLIBS NVCC NVCCFLAGS CUDA_ARCH BUILT_ARCH \
	ICU_CFLAGS ICU_LIBS CXX CXXFLAGS JSON_CFLAGS JSON_LIBS OPENBLAS_LIBS OPENBLAS_NAME

settings = $(addprefix $(BUILD)/settings/,$(1))
kept = $(strip $(file <$(call settings,$(1))))
quoted = '$(subst ','\'',$(1))'

# `sudo make install` has another PATH and environment, and must still install what was built.
ifeq ($(MAKECMDGOALS),install)
$(foreach name,$(notdir $(wildcard $(call settings,*))),$(eval $(name) := $$(call kept,$(name))))
endif

# Conda's pkg-config would look for the libraries there.
unexport PREFIX

PKG_CONFIG ?= pkg-config
READELF ?= readelf
CFLAGS ?= -O3 -g
CXXFLAGS ?= $(CFLAGS)
NVCCFLAGS ?= -O3
CUDA_ARCH ?= 70 75 80 90 100 120

# So that naming a cross compiler, or clang, is enough.
ifeq ($(origin CXX),default)
CXX = $(CC) -x c++
endif

ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
endif

# The architectures to compile for, or none in a build without CUDA.
BUILT_ARCH := $(if $(NVCC),$(CUDA_ARCH))
KNOWN_ARCH = $(patsubst compute_%,%,$(shell $(NVCC) --list-gpu-arch))

# Each architecture takes about a minute of processor time. So `make demo` and `make check` compile
# only for this machine's cards, unless CUDA_ARCH is set or the folder is already built for them all.
ifneq ($(and $(NVCC),$(filter demo check,$(MAKECMDGOALS))),)
ifeq ($(filter-out demo check,$(MAKECMDGOALS))$(origin CUDA_ARCH),file)
ifneq ($(call kept,BUILT_ARCH),$(CUDA_ARCH))
BUILT_ARCH := $(shell mk/local_arch.sh $(filter $(KNOWN_ARCH),$(CUDA_ARCH)))
endif
endif
endif

# pkg-config names a folder only if it is not the system's, and then the loader must be told too.
with_run_path = $(strip $(1) $(patsubst -L%,-Xlinker -rpath=%,$(filter -L%,$(1))))
libs_of = $(call with_run_path,$(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null))

ifeq ($(origin ICU_LIBS),undefined)
ICU_LIBS := $(call libs_of,icu-uc)
ICU_CFLAGS := $(shell $(PKG_CONFIG) --cflags icu-uc 2>/dev/null)
endif

ifeq ($(origin JSON_LIBS),undefined)
# Before 2.2.3, simdjson has no file for pkg-config, so the compiler is asked for the library.
JSON_LIBS := $(or $(call libs_of,simdjson),$(if $(wildcard \
	$(shell $(CC) -print-file-name=libsimdjson.so 2>/dev/null)),-lsimdjson))
JSON_CFLAGS := $(shell $(PKG_CONFIG) --cflags simdjson 2>/dev/null)
endif

ifeq ($(origin OPENBLAS_LIBS),undefined)
OPENBLAS_LIBS := $(or $(call libs_of,openblas),-lopenblas)
endif

# svd loads OpenBLAS as it runs, by the name that the linker would record. Systems differ in that.
ifeq ($(origin OPENBLAS_NAME),undefined)
openblas_file := $(patsubst -l%,lib%.so,$(firstword $(filter -lopenblas%,$(OPENBLAS_LIBS))))
openblas_folders := $(patsubst -L%,%,$(filter -L%,$(OPENBLAS_LIBS) $(LDFLAGS)))
openblas_path := $(firstword $(wildcard $(openblas_folders:%=%/$(openblas_file))) \
	$(shell $(CC) -print-file-name=$(openblas_file) 2>/dev/null))
OPENBLAS_NAME := $(or $(shell LC_ALL=C $(READELF) -d $(openblas_path) 2>/dev/null | \
	sed -n 's/.*soname: \[\(.*\)]/\1/p'),libopenblas.so.0)
endif

define rewrite_if_changed
ifneq ($$(strip $$($(1))),$$(call kept,$(1)))
.PHONY: $(call settings,$(1))
endif
endef
$(foreach name,$(SETTINGS),$(eval $(call rewrite_if_changed,$(name))))

$(call settings,$(SETTINGS)): $(call settings,%):
	@mkdir -p $(@D)
	@printf '%s\n' $(call quoted,$($*)) > $@
