# EWCVT for GIMP. README.md lists the targets.
#
# pkg-config is only ever called from recipes and lazy variables, so this file loads before
# `make deps` has installed it.

VERSION := 0.1.0
PREFIX ?= /usr/local
BUILD ?= build
PYTHON ?= /usr/bin/python3
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O3 -g

.PHONY: all deps clean install install-user uninstall uninstall-user demo
.DELETE_ON_ERROR:
.SECONDARY:
# Goals such as `deps test` must run in the order given.
ifneq ($(word 2,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wvla -Wformat=2 $(WERROR)
# No fused multiply-adds: results must not depend on the compiler or the CPU.
EXACT := -ffp-contract=off -fno-math-errno -fno-trapping-math
BASE_FLAGS = -std=c11 -I. -fPIC -fvisibility=hidden $(EXACT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
COMPILE = mkdir -p $(@D) && $(CC) $(BASE_FLAGS) -MMD -MP -c $< -o $@
LINK = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

include_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
libraries = $(shell $(PKG_CONFIG) --libs $1) -lm

PLUGIN := $(BUILD)/plug-ins/ewcvt/ewcvt
all: $(PLUGIN) $(BUILD)/ewcvt-bench

# The core, with its kernels once for each instruction set.

TIERS := baseline $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx512)
avx2_FLAGS := -mavx2 -mbmi -mbmi2
avx512_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl
KERNELS := $(notdir $(wildcard core/kernels/*.c))
CORE := $(patsubst %.c,$(BUILD)/%.o,$(wildcard core/*.c)) \
  $(foreach tier,$(TIERS),$(KERNELS:%.c=$(BUILD)/core/$(tier)/%.o))

define tier_rule
$(BUILD)/core/$1/%.o: core/kernels/%.c
	$$(COMPILE) -DEW_TIER=$1 $$($1_FLAGS)
endef
$(foreach tier,$(TIERS),$(eval $(call tier_rule,$(tier))))

$(BUILD)/core/%.o: core/%.c
	$(COMPILE)

$(BUILD)/libewcvt.a: $(CORE)
	rm -f $@ && $(AR) rcs $@ $^

# What every front end shares; it needs only GLib.

MODEL := $(patsubst %.c,$(BUILD)/%.o,$(wildcard ui/model/*.c))
$(BUILD)/ui/model/%.o: ui/model/%.c
	$(COMPILE) $(call include_flags,glib-2.0)

# The plug-in.

GIMP_PACKAGES := gimpui-2.0 gegl-0.4
$(BUILD)/gimp/%.o: %.c
	$(COMPILE) $(call include_flags,$(GIMP_PACKAGES))

$(PLUGIN): $(patsubst %.c,$(BUILD)/gimp/%.o,$(wildcard plugin/*.c ui/*.c)) $(MODEL) $(BUILD)/libewcvt.a
	$(LINK) -Wl,--as-needed $(call libraries,$(GIMP_PACKAGES))

# Installing.

SYSTEM_PLUGIN_DIR = $(if $(filter file,$(origin PREFIX)),$(shell \
  $(PKG_CONFIG) --variable=gimplibdir gimp-2.0),$(PREFIX)/lib/gimp/2.0)/plug-ins
PLUGIN_DIR ?= $(or $(GIMP2_DIRECTORY),$(or $(XDG_CONFIG_HOME),$(HOME)/.config)/GIMP/2.10)/plug-ins

install: export TARGET = $(DESTDIR)$(SYSTEM_PLUGIN_DIR)
uninstall: export TARGET = $(DESTDIR)$(SYSTEM_PLUGIN_DIR)
install-user: export TARGET = $(PLUGIN_DIR)
uninstall-user: export TARGET = $(PLUGIN_DIR)

install install-user: $(PLUGIN)
	install -D -m 755 $< "$$TARGET/ewcvt/ewcvt"

uninstall uninstall-user:
	rm -f "$$TARGET/ewcvt/ewcvt"
	if [ -d "$$TARGET/ewcvt" ]; then rmdir "$$TARGET/ewcvt"; fi

deps:
	@sh .ci/install-packages build test

clean:
	rm -rf $(BUILD)

include tests/rules.mk
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
