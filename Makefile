# EWCVT for GIMP. README.md lists the targets.
#
# pkg-config is only ever called from recipes and lazy variables, so this file loads before
# `make deps` has installed it.

VERSION := 0.1.0
BUILD ?= build
PYTHON ?= /usr/bin/python3
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O3 -g

.PHONY: all deps clean install install-user uninstall uninstall-user demo batch dist deb \
  user-profile FORCE
.DELETE_ON_ERROR:
.SECONDARY:
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc 2>/dev/null || echo 1) --no-print-directory
endif

# In `make deps test`, nothing is built until the packages are there.
AFTER_DEPS := $(filter deps clean,$(MAKECMDGOALS))

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wvla -Wno-missing-field-initializers -Wformat=2 $(WERROR)
# No fused multiply-adds: results must not depend on the compiler or the CPU.
EXACT := -ffp-contract=off -fno-math-errno -fno-trapping-math
BASE_FLAGS = -std=c11 -I. -DG_LOG_DOMAIN=\"ewcvt\" -fPIC -fvisibility=hidden $(EXACT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
COMPILE = @mkdir -p $(@D) && echo "  CC  $@" && $(CC) $(BASE_FLAGS) -MMD -MP -c $< -o $@
LINK = @mkdir -p $(@D) && echo "  LD  $@" && $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed $^ -o $@

include_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
libraries = $(shell $(PKG_CONFIG) --libs $1) -lm

PLUGIN := $(BUILD)/plug-ins/ewcvt/ewcvt
OPERATIONS := $(BUILD)/gegl/ewcvt.so
all: $(PLUGIN) $(OPERATIONS) $(BUILD)/ewcvt-bench

# The core, with its kernels once for each instruction set.

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
TIERS := baseline $(if $(filter x86_64%,$(MACHINE)),avx2 avx512)
avx2_FLAGS := -mavx2 -mbmi -mbmi2
avx512_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl
KERNELS := $(notdir $(wildcard core/kernels/*.c))
CORE := $(patsubst %.c,$(BUILD)/%.o,$(wildcard core/*.c)) \
  $(foreach tier,$(TIERS),$(KERNELS:%.c=$(BUILD)/core/$(tier)/%.o))

define tier_rule
$(BUILD)/core/$1/%.o: core/kernels/%.c | $(AFTER_DEPS)
	$$(COMPILE) -DEW_TIER=$1 $$($1_FLAGS)
endef
$(foreach tier,$(TIERS),$(eval $(call tier_rule,$(tier))))

$(BUILD)/core/%.o: core/%.c | $(AFTER_DEPS)
	$(COMPILE)

$(BUILD)/libewcvt.a: $(CORE)
	@rm -f $@ && $(AR) rcs $@ $^

# What every front end shares; it needs no GIMP.

MODEL_PACKAGES := json-glib-1.0 pangocairo
LIBRARIES := $(BUILD)/libmodel.a $(BUILD)/libewcvt.a

$(BUILD)/libmodel.a: $(patsubst %.c,$(BUILD)/%.o,$(wildcard ui/model/*.c))
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/ui/model/%.o: ui/model/%.c | $(AFTER_DEPS)
	$(COMPILE) $(call include_flags,$(MODEL_PACKAGES))

# The plug-in, for the GIMP that pkg-config finds unless GIMP=2 or GIMP=3 says which. GIMP 2.10
# comes first. The choice is made anew in each recipe, since `make deps` may have run by then.

GIMP ?= $(shell $(PKG_CONFIG) --exists gimpui-2.0 2>/dev/null && echo 2 || \
  { $(PKG_CONFIG) --exists gimpui-3.0 2>/dev/null && echo 3; })
GIMP_PACKAGES = gimpui-$(or $(GIMP),$(error No GIMP development files found: run `make deps`)).0 \
  $(MODEL_PACKAGES)
GIMP_SOURCES := $(filter-out plugin/gimp%.c,$(wildcard plugin/*.c ui/*.c))

# Changes with the GIMP that is built for, so that nothing is left over from the other.
$(BUILD)/gimp/version: FORCE | $(AFTER_DEPS)
	@mkdir -p $(@D) && echo '$(GIMP_PACKAGES)' | cmp -s - $@ || echo '$(GIMP_PACKAGES)' > $@

$(BUILD)/gimp/%.o: %.c $(BUILD)/gimp/version
	$(COMPILE) $(call include_flags,$(GIMP_PACKAGES))

$(BUILD)/gimp/entry.o: plugin/gimp2.c plugin/gimp3.c $(BUILD)/gimp/version
	$(subst $<,plugin/gimp$(GIMP).c,$(COMPILE)) $(call include_flags,$(GIMP_PACKAGES))

$(PLUGIN): $(GIMP_SOURCES:%.c=$(BUILD)/gimp/%.o) $(BUILD)/gimp/entry.o $(LIBRARIES)
	$(LINK) $(call libraries,$(GIMP_PACKAGES))

$(OPERATIONS): $(patsubst %.c,$(BUILD)/gimp/%.o,$(wildcard plugin/gegl/*.c)) $(LIBRARIES)
	$(LINK) -shared $(call libraries,gegl-0.4 $(MODEL_PACKAGES))

# Installing. GIMP and GEGL look only in their own folders, so those are the default; a PREFIX is
# for a GIMP that was installed there.

system_dir = $(patsubst $(shell $(PKG_CONFIG) --variable=prefix $1)/%,$(or $(PREFIX),$(shell \
  $(PKG_CONFIG) --variable=prefix $1))/%,$(shell $(PKG_CONFIG) --variable=$2 $1))
GIMP_SERIES = $(shell $(PKG_CONFIG) --modversion gimp-$(GIMP).0 | cut -d. -f1,2)
USER_PROFILE = $(or $(GIMP$(GIMP)_DIRECTORY),$(or \
  $(XDG_CONFIG_HOME),$(HOME)/.config)/GIMP/$(GIMP_SERIES))
# A PLUGIN_DIR of one's own installs only there, unless GEGL_DIR is given too.
GEGL_DIR ?= $(if $(PLUGIN_DIR),,$(or $(XDG_DATA_HOME),$(HOME)/.local/share)/gegl-0.4/plug-ins)

install uninstall: PLUGINS = $(DESTDIR)$(call system_dir,gimp-$(GIMP).0,gimplibdir)/plug-ins
install uninstall: MODULES = $(DESTDIR)$(call system_dir,gegl-0.4,pluginsdir)
install-user uninstall-user: PLUGINS = $(or $(PLUGIN_DIR),$(USER_PROFILE)/plug-ins)
install-user uninstall-user: MODULES = $(GEGL_DIR)

quote = '$(subst ','\'',$1)'
in_home = $(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~%,%,$1),$1)

# A GIMP that finds its profile's folder takes it as set up, so a new one must come from GIMP itself.
FIRST_RUN_2 := gimp-console-2.10 -d -f -b '(gimp-quit 0)'
FIRST_RUN_3 := gimp-console -d -f --quit
user-profile: | $(AFTER_DEPS)
	@$(if $(PLUGIN_DIR),,test -d $(call quote,$(USER_PROFILE)) || $(FIRST_RUN_$(GIMP)) >/dev/null 2>&1 || true)

install-user: user-profile
install install-user: $(PLUGIN) $(OPERATIONS)
	install -D -m 755 $(PLUGIN) $(call quote,$(call in_home,$(PLUGINS))/ewcvt/ewcvt)
	$(if $(MODULES),install -D -m 644 $(OPERATIONS) $(call quote,$(call in_home,$(MODULES))/ewcvt.so))

uninstall uninstall-user:
	rm -f $(call quote,$(call in_home,$(PLUGINS))/ewcvt/ewcvt)
	rmdir $(call quote,$(call in_home,$(PLUGINS))/ewcvt) 2>/dev/null || true
	$(if $(MODULES),rm -f $(call quote,$(call in_home,$(MODULES))/ewcvt.so))

# Running. File names reach the script through the environment, unexpanded, so that neither make
# nor the shell reads anything into them.

USER_TEXT := TOOL COLORS N OPTIONS IN OUT FORMAT OVERWRITE SHARED_PALETTE
$(foreach name,$(USER_TEXT),$(eval override $(name) := $$(value $(name)))$(eval export $(name)))

demo batch: $(PLUGIN)
	@sh plugin/run-batch.sh $@ $(GIMP) $(BUILD) $(call quote,$(USER_PROFILE))

# Packages.

dist: | $(AFTER_DEPS)
	mkdir -p $(BUILD)
	git archive --prefix=ewcvt-$(VERSION)/ -o $(BUILD)/ewcvt-$(VERSION).tar.gz HEAD

deb: $(PLUGIN) $(OPERATIONS)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=
	sh .ci/make-deb $(BUILD) $(VERSION) $(GIMP)

deps:
	@sh .ci/install-packages build test

clean:
	rm -rf $(BUILD)

include tests/rules.mk
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
