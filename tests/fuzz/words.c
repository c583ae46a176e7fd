/* Any text either parses or gives a message, and what parses survives being written and read. */
#include "ui/model/words.h"
#include "ui/model/job.h"
#include "ui/model/script.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
  for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
    Settings settings = settings_defaults(tool), again = settings;
    g_autoptr(GError) error = NULL;
    if (!settings_parse(&settings, text, TRUE, &error) || !settings_check(&settings, &error)) {
      g_assert_true(error && g_utf8_validate(error->message, -1, NULL));
      continue;
    }
    g_autofree char *words = settings_format(&settings, TRUE);
    g_assert_true(settings_parse(&again, words, TRUE, NULL));
    FOR_OPTIONS (option, tool) {
      g_autofree char *first = option_format(option, &settings),
                      *second = option_format(option, &again);
      g_assert_true(strcmp(first, second) == 0);
    }
    g_free(script_format(&settings, size % 2 == 0));
  }
  return 0;
}
