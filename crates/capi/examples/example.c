// A server's two kinds of timing query, and then a small client. `cargo xtask c` builds this, and
// runs it under valgrind.

#include <stdio.h>
#include <stdlib.h>

#include "acanim.h"

enum { PLAYER = 0x50000001, MONSTER = 0x50000002, FPS = 60 };

// A cell outdoors, in the middle of the map.
static const uint32_t CELL = 0xA9B40001u;
static const float WALL_Y = 6.0f;

static void require(bool holds, const char *otherwise) {
  if (!holds) {
    fprintf(stderr, "error: %s\n", otherwise);
    exit(EXIT_FAILURE);
  }
}

static void check(AcanimStatus status) { require(status == ACANIM_STATUS_OK, acanim_last_error()); }

// Replaces an array with a larger one.
static void *enlarged(void *items, size_t count, size_t size) {
  free(items);
  items = calloc(count + 1, size);
  require(items != NULL, "out of memory");
  return items;
}

// ---- A server -----------------------------------------------------------------------------------

static void time_a_slash(const AcanimAssets *assets) {
  AcanimSettled from = {.table = ACANIM_SAMPLE_HUMAN_TABLE,
                        .stance = ACANIM_MOTION_SWORD_COMBAT,
                        .cycle = {ACANIM_MOTION_READY, 1.0f}};
  AcanimTiming *timing;
  AcanimTimingSummary played;
  check(acanim_timing_of_motion(assets, &from, ACANIM_MOTION_SLASH_HIGH, 1.5f, &timing));
  check(acanim_timing_summary(timing, &played));
  check(acanim_timing_free(timing));

  AcanimAceTable *table;
  float by_ace;
  check(acanim_ace_load(assets, from.table, &table));
  check(acanim_ace_length(table, from.stance, ACANIM_MOTION_SLASH_HIGH, 1.5f, &by_ace));
  check(acanim_ace_free(table));
  printf("a slash plays for %.3f s, and ACE allows it %.3f s\n", played.seconds, (double)by_ace);
  require(played.seconds > 0 && by_ace > 0, "a slash takes no time");
}

// ---- A client -----------------------------------------------------------------------------------

typedef struct Client {
  AcanimScene *scene;
  AcanimDrawList list;
  AcanimEvent *events;
  size_t event_capacity;
  int frame;
  int hooks;
} Client;

// Level ground, with a wall across it. The contact starts as "wherever it wants, over the floor".
static void collide(void *user, const AcanimMove *step, AcanimContact *contact) {
  if (step->wanted.origin.y > *(const float *)user) {
    *contact = (AcanimContact){.root = step->root, .on_ground = step->on_ground};
  }
}

// Call this after each message, input and frame. A real client would send the bodies.
static void heed_notices(const AcanimScene *scene) {
  AcanimNotice notices[32];
  size_t count;
  check(acanim_scene_notices(scene, notices, 32, &count));
  for (size_t index = 0; index < count; index++) {
    uint8_t data[512];
    size_t length;
    check(acanim_scene_notice_data(scene, index, data, sizeof data, &length));
    if (notices[index].kind == ACANIM_NOTICE_KIND_SEND) {
      printf("sends 0x%04X, %zu bytes\n", (unsigned)notices[index].message_type, length);
    } else if (notices[index].kind == ACANIM_NOTICE_KIND_REFUSED) {
      printf("refused: %s\n", (const char *)data);
    }
  }
}

static void describe_human(const AcanimScene *scene, uint32_t id, AcanimRole role, float x) {
  AcanimDescription human;
  check(acanim_default_description(&human));
  human.role = role;
  human.setup = ACANIM_SAMPLE_HUMAN;
  human.table = ACANIM_SAMPLE_HUMAN_TABLE;
  human.state = ACANIM_STATE_FLAGS_GRAVITY;
  human.position.cell = CELL;
  human.position.frame.origin.x = x;
  check(acanim_roster_describe(scene, id, &human));
  heed_notices(scene);
}

// The server encodes the order, and the client passes its bytes on as they came.
static void order_a_chase(const AcanimScene *scene) {
  AcanimMovement chase;
  check(acanim_default_movement(&chase));
  chase.kind = ACANIM_MOVEMENT_KIND_MOVE_TO_OBJECT;
  chase.target = PLAYER;
  chase.cell = CELL;
  chase.params.flags |= ACANIM_ERRAND_FLAGS_CHARGE;
  uint8_t body[128];
  size_t length;
  check(acanim_movement_encode(&chase, NULL, 0, body, sizeof body, &length));
  check(acanim_roster_movement(scene, MONSTER, 0, 1, 0, false, body, length));
  heed_notices(scene);
}

static void give_input(const AcanimScene *scene, AcanimInput input) {
  check(acanim_roster_input(scene, &input));
  heed_notices(scene);
}

static void take_events(Client *client, size_t count) {
  if (count > client->event_capacity) {
    client->events = enlarged(client->events, count, sizeof *client->events);
    client->event_capacity = count;
  }
  check(acanim_scene_events(client->scene, client->events, client->event_capacity, &count));
  for (size_t index = 0; index < count; index++) {
    const AcanimEvent *event = &client->events[index];
    client->hooks += event->kind == ACANIM_EVENT_KIND_HOOK;
    if (event->kind == ACANIM_EVENT_KIND_ERRAND_ENDED) {
      bool arrived = event->errand_end == ACANIM_ERRAND_END_ARRIVED;
      printf("0x%08X %s\n", (unsigned)event->id, arrived ? "arrives" : "gives up");
    }
  }
}

static void draw(const AcanimScene *scene, AcanimDrawList *list) {
  AcanimStatus status = acanim_scene_draw(scene, list);
  if (status == ACANIM_STATUS_SHORT_BUFFER) {
    list->object_capacity = list->object_count;
    list->part_capacity = list->part_count;
    list->objects = enlarged(list->objects, list->object_capacity, sizeof *list->objects);
    list->parts = enlarged(list->parts, list->part_capacity, sizeof *list->parts);
    list->transforms = enlarged(list->transforms, list->part_capacity, sizeof *list->transforms);
    status = acanim_scene_draw(scene, list);
  }
  check(status);
  // A renderer would now draw each list->parts[i].mesh with list->transforms[i].
}

static void run_for(Client *client, int seconds) {
  float wall = WALL_Y;
  AcanimHost host = {.user = &wall, .collide = collide, .has_floor = true};
  for (int frame = 0; frame < seconds * FPS; frame++) {
    AcanimFrameReport report;
    check(acanim_roster_follow_player(client->scene, NULL));
    check(acanim_scene_frame(client->scene, ++client->frame / (double)FPS, &host, &report));
    heed_notices(client->scene);
    take_events(client, report.event_count);
    draw(client->scene, &client->list);
  }
}

static AcanimVec3 player_origin(const AcanimScene *scene) {
  AcanimKey key;
  AcanimObjectState state;
  check(acanim_scene_find(scene, PLAYER, &key));
  check(acanim_object_state(scene, key, &state));
  return state.root.origin;
}

static AcanimScene *saved_and_loaded(const AcanimAssets *assets, const AcanimScene *scene) {
  size_t length = 0;
  require(acanim_scene_save(scene, NULL, 0, &length) == ACANIM_STATUS_SHORT_BUFFER, "no length");
  uint8_t *bytes = enlarged(NULL, length, 1);
  AcanimScene *loaded;
  check(acanim_scene_save(scene, bytes, length, &length));
  check(acanim_scene_load(assets, bytes, length, &loaded));
  free(bytes);
  return loaded;
}

static void play(const AcanimAssets *assets) {
  Client client = {0};
  AcanimSceneOptions options;
  check(acanim_default_scene_options(&options));
  check(acanim_scene_new(assets, 0.0, &options, &client.scene));
  describe_human(client.scene, PLAYER, ACANIM_ROLE_LOCAL_PLAYER, 2.0f);
  describe_human(client.scene, MONSTER, ACANIM_ROLE_CREATURE, 12.0f);
  AcanimCheckpoint *start;
  check(acanim_checkpoint_new(client.scene, &start));

  order_a_chase(client.scene);
  give_input(client.scene, (AcanimInput){.kind = ACANIM_INPUT_KIND_RUN_KEY, .on = true});
  give_input(client.scene, (AcanimInput){.kind = ACANIM_INPUT_KIND_KEY_DOWN,
                                         .motion = ACANIM_MOTION_WALK_FORWARD,
                                         .speed = 1.0f});
  run_for(&client, 4);
  give_input(client.scene, (AcanimInput){.kind = ACANIM_INPUT_KIND_JUMP,
                                         .jump = {.extent = 0.5f, .skill = 300}});
  run_for(&client, 2);
  float y = player_origin(client.scene).y;
  printf("after %d hooks the player is at y = %.2f, and %zu parts are drawn\n", client.hooks,
         (double)y, client.list.part_count);
  require(WALL_Y - 0.5f < y && y < WALL_Y + 0.5f, "the wall should have stopped the player");

  AcanimScene *loaded = saved_and_loaded(assets, client.scene);
  check(acanim_scene_rewind(client.scene, start));
  require(player_origin(loaded).y == y, "the save has moved the player");
  require(player_origin(client.scene).y == 0, "rewinding hasn't put the player back");

  check(acanim_checkpoint_free(start));
  check(acanim_scene_free(loaded));
  check(acanim_scene_free(client.scene));
  free(client.events);
  free(client.list.objects);
  free(client.list.parts);
  free(client.list.transforms);
}

int main(void) {
  require(acanim_abi_version() >= ACANIM_ABI_VERSION, "the library is older than the header");
  AcanimAssets *assets;
  // For the game's data: acanim_assets_open("client_portal.dat", &assets).
  check(acanim_assets_sample(&assets));
  printf("acanim %s\n", acanim_version());
  time_a_slash(assets);
  play(assets);
  check(acanim_assets_free(assets));
  return EXIT_SUCCESS;
}
