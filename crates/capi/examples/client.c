// A complete client. The sample's town square stands in for a socket, and printing for a screen.

#include "common.h"

// Tells the server that the player may come out of a portal.
enum { LOGIN_COMPLETE = 0x00A1 };

static void take_events(const AcanimScene *client, double now) {
  AcanimHappening event;
  while (check(acanim_client_next_event(client, &event)), event.kind != ACANIM_HAPPENING_KIND_NONE) {
    if (event.kind == ACANIM_HAPPENING_KIND_SEND) {
      printf("%5.2f s  send %zu bytes\n", now, event.data_length);
    } else if (event.kind == ACANIM_HAPPENING_KIND_TELEPORT_BEGAN) {
      check(acanim_client_send_action(client, LOGIN_COMPLETE, NULL, 0));
    } else if (event.status != ACANIM_STATUS_OK) {
      fprintf(stderr, "0x%08X: %s\n", (unsigned)event.id, (const char *)event.data);
    }
  }
}

int main(void) {
  AcanimAssets *assets;
  AcanimScene *client;
  // With the game's data: acanim_assets_open("client_portal.dat", &assets).
  check(acanim_assets_sample(&assets));
  check(acanim_client_new(assets, 0.0, &client));
  AcanimDrawArrays draws = {0};
  AcanimSampleMessage message;
  size_t received = 0;

  for (int frame = 0; frame < 6 * 30; frame++) {
    double now = frame / 30.0;
    while (acanim_sample_message(received, &message) == ACANIM_STATUS_OK && message.time <= now) {
      check(acanim_client_receive(client, message.bytes, message.length, NULL));
      received++;
    }
    if (frame == 60) {
      AcanimInput key = {
          .kind = ACANIM_INPUT_KIND_KEY_DOWN, .motion = ACANIM_MOTION_WALK_FORWARD, .speed = 1.0f};
      check(acanim_client_input(client, &key));
    }
    check(acanim_client_frame(client, now, NULL));  // With your collision in place of the null.
    take_events(client, now);
    while (must_draw_again(acanim_client_draw(client, NULL, &draws), &draws)) {
    }
  }
  printf("the last frame drew %zu parts in %zu batches\n", draws.count.instances, draws.count.batches);

  free_arrays(&draws);
  check(acanim_scene_free(client));
  check(acanim_assets_free(assets));
  return EXIT_SUCCESS;
}
