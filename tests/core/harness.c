#include "harness.h"

#include "core/job.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TESTS = 100, MAX_BLOCKS = 100000 };

static struct {
  const char *name;
  void (*run)(void);
} tests[MAX_TESTS];
static int test_count, block_count;
static void *blocks[MAX_BLOCKS];
static uint64_t random_state;
static jmp_buf failed;
bool print_fingerprints;

void test_register(const char *name, void (*run)(void)) {
  tests[test_count].name = name;
  tests[test_count++].run = run;
}

void test_fail(const char *file, int line, const char *condition) {
  printf("%s:%d: not true: %s\n", file, line, condition);
  longjmp(failed, 1);
}

int random_between(int low, int high) {
  return low + (int)(ew_random(&random_state) % (uint64_t)(high - low + 1));
}

void *test_alloc(size_t count, size_t size) {
  CHECK(block_count < MAX_BLOCKS);
  void *block = blocks[block_count++] = calloc(count, size);
  CHECK(block);
  return block;
}

typedef struct {
  EwcvtTask task;
  void *data;
  int index;
} Call;

static void *make_call(void *data) {
  const Call *call = data;
  call->task(call->data, call->index);
  return NULL;
}

static void parallel_for(void *context, int count, EwcvtTask task, void *data) {
  (void)context;
  pthread_t threads[64];
  Call calls[64];
  for (int i = 0; i < count; i++) {
    calls[i] = (Call){task, data, i};
    CHECK(pthread_create(&threads[i], NULL, make_call, &calls[i]) == 0);
  }
  for (int i = 0; i < count; i++)
    pthread_join(threads[i], NULL);
}

EwcvtHost test_host(int threads, EwcvtIsa isa) {
  return (EwcvtHost){.parallel_for = parallel_for, .threads = threads, .isa = isa};
}

static bool passes(void (*run)(void)) {
  if (setjmp(failed))
    return false;
  run();
  return true;
}

/* An argument picks the tests whose names contain it. */
int main(int argc, char **argv) {
  int passed = 0, run = 0;
  const char *wanted = argc > 1 ? argv[1] : "";
  print_fingerprints = strcmp(wanted, "--fingerprints") == 0;
  for (int i = 0; i < test_count; i++) {
    if (!strstr(tests[i].name, print_fingerprints ? "same_labels" : wanted))
      continue;
    random_state = 1;
    run++;
    if (passes(tests[i].run))
      passed++;
    else
      printf("FAILED %s\n", tests[i].name);
    while (block_count)
      free(blocks[--block_count]);
  }
  printf("core: %d passed, %d failed\n", passed, run - passed);
  return run == 0 || passed < run;
}
