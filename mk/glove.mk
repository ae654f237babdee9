# GloVe's first two programs: one script, which goes by the name it has.

FRONT_ENDS := $(BUILD)/glove/vocab_count $(BUILD)/glove/cooccur

all: $(FRONT_ENDS)

$(FRONT_ENDS): tools/glove/front-end.sh
	$(call step,copy)
	$(Q)install -m 755 $< $@
