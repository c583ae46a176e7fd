# Tests, benchmarks and linters; included by the Makefile.

$(BUILD)/tests/%.o: tests/%.c | $(AFTER_DEPS)
	$(COMPILE) $(call include_flags,$(MODEL_PACKAGES))

$(BUILD)/ewcvt-bench: $(BUILD)/tests/bench/ewcvt-bench.o $(LIBRARIES)
	$(LINK) $(call libraries,$(MODEL_PACKAGES))

$(BUILD)/tests/core/%.o: tests/core/%.c | $(AFTER_DEPS)
	$(COMPILE)

$(BUILD)/core-tests: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/core/*.c)) $(BUILD)/libewcvt.a
	$(LINK) -Wl,--wrap=malloc,--wrap=free -pthread -lm
