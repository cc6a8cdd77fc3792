/* Making substances, and keeping their lumps up to date. */

#include "rules/matter/substance.h"

#include "core/context.h"
#include "core/error.h"
#include "rules/craft/station.h"

#include <scree/brush.h>

#include <string.h>

scree_status substance_begin(const workshop *shop, thing_kind kind, uint64_t seed, double radius,
                             substance **made)
{
    substance *body = *made = HEAP_NEW(shop->context->memory, substance);

    TRY_MEMORY(body);
    body->shown.kind = kind;

    if (kind != THING_ASTEROID)
        return SCREE_OK;

    body->seed = seed;
    body->radius = radius;
    TRY_MEMORY(body->form = HEAP_NEW(shop->context->memory, rock_form));
    rock_form_draw(body->form, &shop->tile, seed, radius);
    body->shown.cell_size = body->form->cell_size;
    return SCREE_OK;
}

scree_status substance_grow(const workshop *shop, thing_kind kind, uint64_t seed, double radius,
                            substance **made, scree_error *error)
{
    TRY(substance_begin(shop, kind, seed, radius, made));
    TRY(substance_open(*made, shop, error));
    TRY(scree_world_update((*made)->world, error));
    TRY(substance_refresh(*made, shop, error));
    substance_rest(*made);
    return SCREE_OK;
}

scree_status substance_of_piece(const workshop *shop, thing_kind kind, faction owner, scree_piece *piece,
                                substance **made)
{
    substance *body = *made = HEAP_NEW(shop->context->memory, substance);
    scree_piece_data data;

    TRY_MEMORY(body);
    scree_piece_get_data(piece, &data, NULL);

    body->shown = (lump){.kind = kind,
                         .owner = owner,
                         .mesh = scree_mesh_retain(data.mesh),
                         .piece = scree_piece_retain(piece),
                         .volume = data.volume,
                         .center = data.center};
    body->hash = tally_of_mesh(data.mesh).hash;
    return SCREE_OK;
}

static void close_world(substance *body)
{
    patchwork_clear(&body->chunks);
    scree_world_destroy(body->world);
    body->world = NULL;
}

void substance_destroy(substance *body)
{
    if (!body)
        return;

    close_world(body);
    scree_mesh_release(body->shown.mesh);
    scree_piece_release(body->shown.piece);
    heap_free(body->runs);
    heap_free(body->form);
    heap_free(body);
}

static scree_terrain_desc terrain_of(rock_form *form)
{
    scree_terrain_desc desc = {
        .field = SCREE_FIELD_FUNCTION, .cell_size = form->cell_size, .function = sample_rock, .user = form};

    memcpy(desc.min, form->min, sizeof desc.min);
    memcpy(desc.max, form->max, sizeof desc.max);
    return desc;
}

scree_status substance_open(substance *body, const workshop *shop, scree_error *error)
{
    if (body->world)
        return SCREE_OK;

    if (body->form) {
        scree_terrain_desc desc = terrain_of(body->form);

        body->world = scree_terrain_create(shop->context, &desc, error);
    } else {
        body->world = station_create(shop->context, error);
    }

    return status_of_handle(body->world, error);
}

/* A terrain keeps the form's bounds, whatever the save says. */
scree_status substance_open_saved(substance *body, const workshop *shop, const void *save, size_t size,
                                  scree_error *error)
{
    if (body->form) {
        scree_terrain_desc desc = terrain_of(body->form);

        body->world = scree_terrain_load(shop->context, save, size, &desc, error);
    } else {
        body->world = scree_level_load(shop->context, save, size, error);
    }

    body->is_carved = true;
    return status_of_handle(body->world, error);
}

void substance_rest(substance *body)
{
    if (body->form && !body->is_carved)
        close_world(body);
}

scree_status substance_refresh(substance *body, const workshop *shop, scree_error *error)
{
    scree_mesh *mesh;
    mesh_tally tally;

    TRY(patchwork_join(&body->chunks, shop->context, body->world, &mesh, &tally, error));

    uint32_t run_count;
    triangle_run *runs = patchwork_list_runs(&body->chunks, shop->context->memory, &run_count);

    if (!runs) {
        scree_mesh_release(mesh);
        return SCREE_OUT_OF_MEMORY;
    }

    scree_mesh_release(body->shown.mesh);
    heap_free(body->runs);

    body->shown.runs = body->runs = runs;
    body->shown.run_count = run_count;
    body->shown.mesh = mesh;
    body->shown.volume = tally.volume;
    body->shown.center = tally.volume > 0 ? scaled(tally.moment, 1 / tally.volume) : (vec3){0};
    body->hash = tally.hash;
    return SCREE_OK;
}

double volume_of_piece(const scree_piece *piece)
{
    scree_piece_data data;

    scree_piece_get_data(piece, &data, NULL);
    return data.volume;
}

/* Drops the smallest member if it has less than this volume. */
static bool make_room(brood *young, double volume)
{
    substance **smallest = young->members;

    for (uint32_t i = 1; i < young->count; i++)
        if (young->members[i]->shown.volume < (*smallest)->shown.volume)
            smallest = &young->members[i];

    if ((*smallest)->shown.volume >= volume)
        return false;

    substance_destroy(*smallest);
    *smallest = young->members[--young->count];
    return true;
}

scree_status brood_add_piece(brood *young, const workshop *shop, thing_kind kind, faction owner,
                             scree_piece *piece)
{
    scree_piece_data data;

    scree_piece_get_data(piece, &data, NULL);

    if (!data.collider || data.volume < (kind == THING_BOULDER ? ROCK_CRUMB_VOLUME : METAL_CRUMB_VOLUME))
        return SCREE_OK;

    if (young->count == MOST_NEW_THINGS && !make_room(young, data.volume))
        return SCREE_OK;

    return substance_of_piece(shop, kind, owner, piece, &young->members[young->count++]);
}
