# Tests, benchmarks and linters; included by the Makefile.

$(BUILD)/tests/%.o: tests/%.c | $(AFTER_DEPS)
	$(COMPILE) $(call include_flags,$(MODEL_PACKAGES))

$(BUILD)/ewcvt-bench: $(BUILD)/tests/bench/ewcvt-bench.o $(LIBRARIES)
	$(LINK) $(call libraries,$(MODEL_PACKAGES))

$(BUILD)/tests/core/%.o: tests/core/%.c | $(AFTER_DEPS)
	$(COMPILE)

$(BUILD)/core-tests: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/core/*.c)) $(BUILD)/libewcvt.a
	$(LINK) -Wl,--wrap=malloc,--wrap=free -pthread -lm

$(BUILD)/replay-%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/replay.o $(LIBRARIES)
	$(LINK) $(call libraries,$(MODEL_PACKAGES))

$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(LIBRARIES)
	$(LINK) -fsanitize=fuzzer $(call libraries,$(MODEL_PACKAGES))

.PHONY: test test-core test-gimp test-huge test-packages fuzz ports lint bench figures

PYTEST = BUILD=$(BUILD) PYTHONDONTWRITEBYTECODE=1 $(PYTHON) -m pytest
SCRIPT = BUILD=$(BUILD) PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=tests $(PYTHON) -m
SANITIZE := -O2 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
FUZZ_TARGETS := words core

test: test-core test-gimp

# ThreadSanitizer cannot cope with some kernels' address randomisation.
test-core: $(BUILD)/core-tests
	$(BUILD)/core-tests
	$(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE)' $(BUILD)/asan/core-tests \
	  $(FUZZ_TARGETS:%=$(BUILD)/asan/replay-%)
	$(BUILD)/asan/core-tests
	$(foreach name,$(FUZZ_TARGETS),$(BUILD)/asan/replay-$(name) tests/fuzz/$(name)-cases/* &&) true
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O2 -g -fsanitize=thread' $(BUILD)/tsan/core-tests
	setarch -R $(BUILD)/tsan/core-tests thread

test-gimp: all | $(if $(filter test,$(MAKECMDGOALS)),test-core)
	$(PYTEST) tests/gimp

test-huge: all
	$(PYTEST) tests/gimp -m huge

# Installs into the system for a moment, so it needs root.
test-packages: all dist deb
	$(PYTEST) tests/packages

FUZZ_SECONDS ?= 600
fuzz:
	@sh .ci/install-packages fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	  $(FUZZ_TARGETS:%=run-fuzz-%)

run-fuzz-%: $(BUILD)/fuzz-%
	mkdir -p $(BUILD)/corpus-$*
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=1000 -timeout=30 -verbosity=0 -print_final_stats=1 \
	  -artifact_prefix=tests/fuzz/$*-cases/ $(BUILD)/corpus-$* tests/fuzz/$*-cases

# The core with clang, for Windows, and on another CPU, where it must give the same labels.
ports: $(BUILD)/core-tests
	@sh .ci/install-packages ports
	$(MAKE) BUILD=$(BUILD)/clang CC=clang WERROR=-Werror $(BUILD)/clang/core-tests
	$(MAKE) BUILD=$(BUILD)/mingw CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar WERROR=-Werror \
	  $(BUILD)/mingw/libewcvt.a
	$(MAKE) BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar WERROR=-Werror \
	  LDFLAGS=-static $(BUILD)/arm/core-tests
	$(BUILD)/core-tests --fingerprints > $(BUILD)/fingerprints
	$(BUILD)/clang/core-tests --fingerprints | diff $(BUILD)/fingerprints -
	qemu-aarch64 $(BUILD)/arm/core-tests --fingerprints | diff $(BUILD)/fingerprints -
	qemu-aarch64 $(BUILD)/arm/core-tests

C_FILES = $(shell find core plugin ui tests -name '*.[ch]')
TIDY_FILES = $(filter-out plugin/gimp$(if $(filter 2,$(GIMP)),3,2).c,$(filter %.c,$(C_FILES)))

lint:
	@sh .ci/install-packages lint
	clang-format --dry-run --Werror $(C_FILES)
	$(MAKE) BUILD=$(BUILD)/strict WERROR=-Werror all $(BUILD)/strict/core-tests
	$(MAKE) $(TIDY_FILES:%=tidy/%)
	$(PYTHON) -m flake8 --max-line-length=100 --extend-ignore=E203 tests
	shellcheck plugin/*.sh .ci/*

tidy/%:
	@clang-tidy --quiet $* -- -std=c11 -I. -DEW_TIER=baseline \
	  $(call include_flags,$(GIMP_PACKAGES)) 2>/dev/null

# SHARED is the folder with bsds/ and tools/score.py. PARTS picks some of the benchmarks.
SHARED ?= ../shared
bench: all
	@sh .ci/install-packages bench
	$(SCRIPT) bench.main $(call quote,$(SHARED)) $(PARTS)

figures: all
	@sh .ci/install-packages bench
	$(SCRIPT) bench.figures $(PARTS)

# The template for translators.
$(BUILD)/ewcvt.pot: $(wildcard plugin/*.c plugin/gegl/*.c ui/*.c ui/model/*.c)
	xgettext --from-code=UTF-8 -k_ -kN_ -kg_dngettext:2,3 -o $@ $^
