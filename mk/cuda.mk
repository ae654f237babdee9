# The GPU back end of pairs, or its stand-in where there is no nvcc.

$(BUILD)/bin/pairs: $(call settings,NVCC)

ifeq ($(NVCC),)

$(BUILD)/bin/pairs: $(call objects,pairs/gpu/absent.c)

else

# Machine code for each architecture that this nvcc knows, and PTX of the first for all later ones.
KNOWN_ARCH = $(filter $(patsubst compute_%,%,$(shell $(NVCC) --list-gpu-arch)),$(CUDA_ARCH))
gencode = $(if $(1),,$(error $(NVCC) knows none of CUDA_ARCH=$(CUDA_ARCH); set it, or set NVCC=)) \
	$(foreach arch,$(1),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	-gencode arch=compute_$(firstword $(1)),code=compute_$(firstword $(1))

# NVIDIA, Debian and conda each keep the static runtime somewhere else, so nvcc is asked.
CUDA_LIB_DIRS = $(shell $(NVCC) --dryrun none.o 2>&1 | sed -n 's/^.. LIBRARIES= *//p')

$(BUILD)/bin/pairs: $(filter-out %/absent.o,$(call objects,pairs/gpu/*.cu pairs/gpu/*.c))
$(BUILD)/bin/pairs: OWN_LIBS = $(CUDA_LIB_DIRS) -lcudart_static -lstdc++ -ldl -lrt

$(BUILD)/obj/%.o: %.cu $(call settings,NVCC CPPFLAGS NVCCFLAGS CUDA_ARCH)
	$(call step,nvcc)
	$(Q)$(NVCC) $(BASE_CPPFLAGS) $(CPPFLAGS) -std=c++17 --threads 0 $(NVCCFLAGS) \
		$(call gencode,$(KNOWN_ARCH)) -MMD -MP -c -o $@ $<

endif
