# The program that docs/architecture.md lists, built from the page itself for the tests.

EXAMPLE := $(BUILD)/obj/docs/rownorm

# The #line makes the compiler's messages point into the page.
$(EXAMPLE).c: docs/architecture.md
	$(call step,extract)
	$(Q)awk '/^```/ { inside = ($$0 == "```c"); if (inside) print "#line", NR + 1, "\"$<\""; next } \
		inside' $< > $@

$(EXAMPLE).o: $(EXAMPLE).c $(call settings,CC CPPFLAGS CFLAGS)
	$(call step,cc)
	$(Q)$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/tests/rownorm: $(EXAMPLE).o $(LINKED_WITH)
	$(call step,link)
	$(Q)$(LINK)

testable: $(BUILD)/tests/rownorm
