// A viewer. It lists the animations, poses the human in one, and fetches what a renderer needs.

#include "common.h"

enum { ANIMATIONS = 0x03000000 };

// A renderer would upload each mesh and image once, and keep it until an event releases it.
static size_t count_pixels(const AcanimViewer *viewer, const AcanimBatch *batch) {
  AcanimMesh *mesh;
  check(acanim_viewer_mesh(viewer, batch->mesh, &mesh));
  require(batch->first_index + batch->index_count <= mesh->index_count, "a batch overruns its mesh");
  check(acanim_mesh_free(mesh));

  AcanimMaterial material;
  check(acanim_viewer_material(viewer, batch->material, &material));
  if (!material.has_image) {
    return 0;
  }
  AcanimImage *image;
  check(acanim_viewer_image(viewer, material.image, &image));
  size_t pixels = (size_t)image->width * image->height;
  check(acanim_image_free(image));
  return pixels;
}

int main(void) {
  AcanimAssets *assets;
  AcanimViewer *viewer;
  // With a loader of your own: acanim_assets_from_host.
  check(acanim_assets_sample(&assets));
  check(acanim_viewer_new(assets, &viewer));
  uint32_t ids[256];
  size_t animations, pixels = 0;
  check(acanim_assets_ids(assets, ANIMATIONS, ids, 256, &animations));

  check(acanim_viewer_show(viewer, ACANIM_SAMPLE_HUMAN));
  check(acanim_viewer_play(viewer, ACANIM_SAMPLE_WALK));
  check(acanim_viewer_seek(viewer, 10.5));
  AcanimDrawArrays draws = {0};
  while (must_draw_again(acanim_viewer_draw(viewer, NULL, &draws), &draws)) {
  }
  for (size_t index = 0; draws.batches != NULL && index < draws.count.batches; index++) {
    pixels += count_pixels(viewer, &draws.batches[index]);
  }
  printf("one of %zu animations, drawn in %zu batches with %zu pixels\n", animations,
         draws.count.batches, pixels);
  require(pixels > 0, "the human has no textures");

  free_arrays(&draws);
  check(acanim_viewer_free(viewer));
  check(acanim_assets_free(assets));
  return EXIT_SUCCESS;
}
