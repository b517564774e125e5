// A server's monster, which is sent to a point behind a wall, and gives up when it gets nowhere.

#include "common.h"

// The block whose corner is the origin of this server's space.
static const uint16_t BLOCK = 0xA9B4;
static const float WALL_Y = 3.0f;

// Your collision goes here. This is level ground with a wall across it.
static AcanimContact collide(const AcanimBodyStep *step) {
  if (step->wanted.origin.y > WALL_Y) {
    return (AcanimContact){.root = step->root, .on_ground = step->on_ground};
  }
  return (AcanimContact){.over_ground = true, .height = 0.0f};
}

static void bring_up_to(const AcanimBody *body, double now) {
  AcanimBodyStep step;
  AcanimBodyProgress progress;
  do {
    check(acanim_body_begin(body, now, &step, &progress));
    if (progress.is_behind) {
      AcanimContact contact = collide(&step);
      check(acanim_body_end(body, &contact, NULL, &progress));
    }
  } while (progress.is_behind);

  AcanimHappening event;
  while (check(acanim_body_next_event(body, &event)), event.kind != ACANIM_HAPPENING_KIND_NONE) {
    if (event.kind == ACANIM_HAPPENING_KIND_ERRAND_ENDED) {
      printf("%5.2f s  its errand ends, with code 0x%X\n", now, (unsigned)event.code);
    }
  }
}

// A player's body would be given its client's messages with acanim_body_receive, and then announced.
static void broadcast(const AcanimBody *body, AcanimStamps *stamps) {
  uint8_t bytes[512];
  size_t length;
  check(acanim_body_announce(body, ACANIM_ANNOUNCEMENT_MOVEMENT, stamps, BLOCK, 0, bytes,
                             sizeof bytes, &length));
  printf("broadcasts %zu bytes\n", length);
}

static AcanimBody *spawn(const AcanimAssets *assets) {
  AcanimObjectSpec spec;
  check(acanim_default_object_spec(ACANIM_SAMPLE_HUMAN, &spec));
  spec.id = 0x80000001u;
  spec.has_table = true;
  spec.table = ACANIM_SAMPLE_HUMAN_TABLE;
  spec.flags |= ACANIM_OBJECT_FLAGS_CREATURE;
  AcanimBody *body;
  check(acanim_body_new(assets, &spec, 0.0, &body));
  check(acanim_body_enter_world(body, &(AcanimFrame){.rotation.w = 1.0f}, true));
  return body;
}

int main(void) {
  AcanimAssets *assets;
  check(acanim_assets_sample(&assets));
  AcanimBody *monster = spawn(assets);
  AcanimStamps stamps = {0};
  AcanimErrand errand = {.kind = ACANIM_MOVEMENT_KIND_MOVE_TO_POSITION, .point.y = 10.0f};
  check(acanim_default_errand_params(&errand.params));
  check(acanim_body_start_errand(monster, &errand));
  broadcast(monster, &stamps);

  AcanimBodyState state;
  for (int tick = 1; tick <= 15 * 30; tick++) {
    bring_up_to(monster, tick / 30.0);
    check(acanim_body_state(monster, &state));
    if (state.failed_steps > 30) {
      check(acanim_body_cancel_errand(monster));
      broadcast(monster, &stamps);
    }
  }
  printf("the monster has given up at y = %.1f\n", (double)state.common.root.origin.y);
  require(stamps.movement == 2 && state.common.root.origin.y > WALL_Y - 0.2f, "it missed the wall");

  check(acanim_body_free(monster));
  check(acanim_assets_free(assets));
  return EXIT_SUCCESS;
}
