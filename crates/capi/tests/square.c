// Prints the digest of `xtask/digest/src/square.rs`. `cargo xtask c` compares it with Rust's.

#include <string.h>

#include "../examples/common.h"

static uint32_t hash = 0x811C9DC5u;

static void add(uint32_t word) { hash = (hash ^ word) * 0x01000193u; }

static void add_real(float real) {
  uint32_t bits;
  memcpy(&bits, &real, sizeof bits);
  add(bits);
}

static void add_events(const AcanimScene *client) {
  AcanimHappening event;
  while (check(acanim_client_next_event(client, &event)), event.kind != ACANIM_HAPPENING_KIND_NONE) {
    if (event.kind == ACANIM_HAPPENING_KIND_SEND) {
      for (size_t index = 0; index < event.data_length; index++) {
        add(event.data[index]);
      }
    } else if (event.kind == ACANIM_HAPPENING_KIND_APPEARED || event.kind == ACANIM_HAPPENING_KIND_GONE) {
      add(event.id);
    } else if (event.kind == ACANIM_HAPPENING_KIND_SOUND) {
      add(event.id);
      add(event.sound.wave);
      add_real(event.sound.gain);
    }
  }
}

static void add_draws(const AcanimDrawArrays *draws) {
  for (size_t index = 0; index < draws->count.batches; index++) {
    AcanimBatch batch = draws->batches[index];
    add(batch.mesh);
    add(batch.material);
    add(batch.first_index);
    add(batch.first_index + batch.index_count);
    add(batch.first_instance);
    add(batch.first_instance + batch.instance_count);
  }
  for (size_t index = 0; index < 16 * draws->count.instances; index++) {
    add_real(draws->transforms[index / 16].m[index % 16]);
  }
  for (size_t index = 0; index < draws->count.instances; index++) {
    add(draws->instances[index].part);
    add_real(draws->instances[index].translucency);
  }
}

int main(void) {
  AcanimAssets *assets;
  AcanimScene *client;
  check(acanim_assets_sample(&assets));
  check(acanim_client_new(assets, 0.0, &client));
  const float scale = 1.0f / 512;
  AcanimView view = {{100, 90, 4}, {{[0] = scale, [5] = scale, [10] = scale, [15] = 1}}};
  AcanimDrawArrays draws = {0};
  AcanimSampleMessage message;
  size_t received = 0;
  for (int frame = 0; frame < 13 * 60; frame++) {
    double now = frame / 60.0;
    while (acanim_sample_message(received, &message) == ACANIM_STATUS_OK && message.time <= now) {
      check(acanim_client_receive(client, message.bytes, message.length, NULL));
      received++;
    }
    check(acanim_client_frame(client, now, NULL));
    add_events(client);
    while (must_draw_again(acanim_client_draw(client, &view, &draws), &draws)) {
    }
    add_draws(&draws);
  }
  printf("%08x\n", (unsigned)hash);
  free_arrays(&draws);
  check(acanim_scene_free(client));
  check(acanim_assets_free(assets));
  return EXIT_SUCCESS;
}
