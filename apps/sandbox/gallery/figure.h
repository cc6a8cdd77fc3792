/* What stands on the plinth: a model from a file, or else a clump of tendrils. */

#ifndef SANDBOX_GALLERY_FIGURE_H
#define SANDBOX_GALLERY_FIGURE_H

#include "sandbox/gallery/kit.h"

enum {
    TENDRIL_COUNT = 7
};

typedef struct gallery_figure {
    material_set *materials;
    scree_model *model; /* NULL for the tendrils */
    scree_model_data data;
    transform stand; /* fits a model to the plinth */

    rig *rigged; /* NULL for a model without one */
    rig_pose *poses[TENDRIL_COUNT];
    uint32_t pose_count, clip, clip_count;
} gallery_figure;

/* `path` may be NULL. Start it zeroed, and close it after a failure too. */
scree_status figure_open(gallery_figure *figure, const stage *shared, const char *path, scree_report *report,
                         scree_error *error);
void figure_close(gallery_figure *figure);

scree_status figure_pose_at(gallery_figure *figure, double time, scree_error *error);
void draw_gallery_figure(const gallery_kit *kit, const gallery_figure *figure);

#endif
