# A program that has a gpu/ folder links its files and the CUDA files of common/gpu/. In a build
# without CUDA, it links no_cuda.c in their place.

GPU_FOLDERS := $(patsubst %/gpu,%,$(wildcard $(FOLDERS:%=%/gpu)))
GPU_PROGRAMS := $(addprefix $(BUILD)/bin/,$(notdir $(GPU_FOLDERS)))

gpu_objects = $(if $(BUILT_ARCH),$(call objects,$(1)/gpu/*.cu common/gpu/*.cu),$(NO_CUDA))
$(foreach folder,$(GPU_FOLDERS),$(eval $(BUILD)/bin/$(notdir $(folder)): $(call gpu_objects,$(folder))))
$(GPU_PROGRAMS): $(call settings,BUILT_ARCH)

# These are kept even if nothing is compiled with them now, since `make install` may need them.
$(GPU_PROGRAMS): | $(call settings,NVCC NVCCFLAGS CUDA_ARCH)

ifneq ($(and $(NVCC),$(filter-out $(BUILT_ARCH),$(CUDA_ARCH))),)
GPU_NOTE := Built for this machine, which has $(if $(BUILT_ARCH),a,no supported) GPU. \
	A plain "make" builds for every kind of GPU.
endif

ifneq ($(BUILT_ARCH),)

# Machine code for each architecture that this nvcc knows, and PTX of the first for all later ones.
gencode = $(if $(1),,$(error $(NVCC) knows none of CUDA_ARCH=$(CUDA_ARCH); set it, or set NVCC=)) \
	$(foreach arch,$(1),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	-gencode arch=compute_$(firstword $(1)),code=compute_$(firstword $(1))

# NVIDIA, Debian and conda each keep the static runtime somewhere else, so nvcc is asked.
CUDA_LIB_DIRS = $(shell $(NVCC) --dryrun none.o 2>&1 | sed -n 's/^.. LIBRARIES= *//p')

CUDA_LIBS = $(CUDA_LIB_DIRS) -lcudart_static -lstdc++ -ldl -lrt

$(GPU_PROGRAMS): OWN_LIBS += $(CUDA_LIBS)

# Conda puts an -O in CPPFLAGS, and nvcc warns of a second one. More threads, in each of make's
# jobs, could exhaust the memory.
$(BUILD)/obj/%.o: %.cu $(call settings,NVCC CPPFLAGS NVCCFLAGS BUILT_ARCH)
	$(call step,nvcc)
	$(Q)$(NVCC) $(BASE_CPPFLAGS) $(filter-out -O%,$(CPPFLAGS)) -std=c++17 --threads 2 $(NVCCFLAGS) \
		-Wno-deprecated-gpu-targets $(call gencode,$(filter $(KNOWN_ARCH),$(BUILT_ARCH))) -MMD -MP -c -o $@ $<

endif
