# The stand-ins for GloVe's programs: one script, which goes by the name it has, and two programs
# that only it calls.

FRONT_ENDS := $(addprefix $(BUILD)/glove/,vocab_count cooccur shuffle glove)
SHUFFLER := $(BUILD)/glove/shuffle-records
TRAINER := $(BUILD)/glove/train-counts

all: $(FRONT_ENDS) $(SHUFFLER) $(TRAINER)

$(FRONT_ENDS): tools/glove/front-end.sh
	$(call step,copy)
	$(Q)cp $< $@ && chmod +x $@

$(SHUFFLER): $(call objects,tools/glove/shuffle/*.c)

# It is train with another main().
$(TRAINER): $(call objects,tools/train/glove/*.c) $(call modules_of,tools/train) \
	$(call gpu_objects,tools/train) $(call settings,BUILT_ARCH)
$(TRAINER): OWN_LIBS = $(CUDA_LIBS)

$(SHUFFLER) $(TRAINER): $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK)
