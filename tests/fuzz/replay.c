/* Runs a fuzz target on the files named, without libFuzzer. */
#include <glib.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    g_autofree char *data = NULL;
    gsize size;
    if (!g_file_get_contents(argv[i], &data, &size, NULL))
      return 1;
    LLVMFuzzerTestOneInput((const uint8_t *)data, size);
  }
  printf("replay: %d passed, 0 failed\n", argc - 1);
  return argc == 1;
}
