# wheel        builds into BUILD/dist a wheel that carries its libraries; the settings of make hold
# check-wheel  installs such a wheel, and the last commit through git, and tests both
#
# The tools come from PyPI, into the build folder.

WHEEL_TOOLS := $(BUILD)/wheel-tools/bin

$(WHEEL_TOOLS)/auditwheel:
	python3 -m venv $(@D:/bin=)
	$(@D)/pip install --quiet --disable-pip-version-check auditwheel patchelf wheel

wheel: export COOC_WHEEL_BUILD = $(BUILD)/wheel
wheel: $(WHEEL_TOOLS)/auditwheel
	rm -rf $(BUILD)/wheel/plain $(BUILD)/dist
	MAKEFLAGS= $(<D)/pip wheel --quiet --disable-pip-version-check --no-deps -w $(BUILD)/wheel/plain .
	PATH='$(abspath $(<D))':"$$PATH" NVCC='$(NVCC)' \
		python/repair_wheel.sh $(BUILD)/wheel/plain/*.whl $(BUILD)/dist

# What python/build_hook.py builds. svd loads OpenBLAS as it runs, which auditwheel cannot see. So
# the wheel has an empty library that links OpenBLAS, and its svd loads that one.
wheel-contents: override LDFLAGS += -s -Wl,-rpath,'$$ORIGIN/../lib'
wheel-contents: all $(BUILD)/lib/libcooc-blas.so

$(BUILD)/lib/libcooc-blas.so: $(call settings,CC LDFLAGS OPENBLAS_LIBS)
	$(call step,link)
	$(Q)$(CC) $(LDFLAGS) -shared -o $@ -x c /dev/null -Wl,--no-as-needed $(OPENBLAS_LIBS)

check-wheel:
	@tests/python/check_wheel.sh '$(abspath $(BUILD))/check-wheel' $(TESTS)

.PHONY: wheel wheel-contents check-wheel
