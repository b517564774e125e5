// What the examples share: stopping at a failure, and arrays that grow to fit a draw.

#include <stdio.h>
#include <stdlib.h>

#include "acanim.h"

static inline void require(bool holds, const char *otherwise) {
  if (!holds) {
    fprintf(stderr, "error: %s\n", otherwise);
    exit(EXIT_FAILURE);
  }
}

static inline void check(AcanimStatus status) {
  require(status == ACANIM_STATUS_OK, acanim_last_error());
}

// Replaces an array with one that has room for `count`.
static inline void *resized(void *items, size_t count, size_t size) {
  free(items);
  items = calloc(count + 1, size);
  require(items != NULL, "out of memory");
  return items;
}

// Takes the status of a draw. If that didn't fit, it makes room and asks for another try.
static inline bool must_draw_again(AcanimStatus status, AcanimDrawArrays *arrays) {
  if (status != ACANIM_STATUS_SHORT_BUFFER) {
    check(status);
    return false;
  }
  AcanimDrawCounts count = arrays->count;
  AcanimDrawCounts room = {2 * count.batches, 2 * count.instances, 2 * count.objects, 2 * count.lights};
  arrays->batches = resized(arrays->batches, room.batches, sizeof *arrays->batches);
  arrays->transforms = resized(arrays->transforms, room.instances, sizeof *arrays->transforms);
  arrays->instances = resized(arrays->instances, room.instances, sizeof *arrays->instances);
  arrays->objects = resized(arrays->objects, room.objects, sizeof *arrays->objects);
  arrays->lights = resized(arrays->lights, room.lights, sizeof *arrays->lights);
  arrays->capacity = room;
  return true;
}

static inline void free_arrays(AcanimDrawArrays *arrays) {
  free(arrays->batches);
  free(arrays->transforms);
  free(arrays->instances);
  free(arrays->objects);
  free(arrays->lights);
}
