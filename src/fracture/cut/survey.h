/* A survey: the topology of a cut, as far as a GPU can be sure of it in floats. It holds no positions, only
   the indices of what defines each new point. What it says is exactly what the CPU would have found. */

#ifndef FRACTURE_CUT_SURVEY_H
#define FRACTURE_CUT_SURVEY_H

#include "fracture/cut/survey_words.h"
#include "fracture/pattern/placement.h"
#include "mesh/solid.h"

typedef struct survey_request {
    const placement *placed;
    const vec3f *points;
    const solid_edge *edges;
    const uint32_t *corners; /* three points for each triangle */
    uint32_t point_count, edge_count, triangle_count;

    vec3 extent;         /* no point has a coordinate of greater size */
    double tie_distance; /* in the diagram's space: a point nearer to a border must be left in doubt */
} survey_request;

/* The edges or the triangles whose points have different labels, or labels in doubt. */
typedef struct survey_list {
    uint32_t count;
    const uint32_t *words;
} survey_list;

typedef struct cut_survey {
    arena memory;
    bool is_made;
    uint32_t *labels;
    survey_list edges, triangles;
} cut_survey;

typedef struct fracture_accelerator {
    /* Fills in the labels and the lists, from the survey's memory. Returns false if the CPU must do all. */
    bool (*survey)(scree_gpu *gpu, const survey_request *request, cut_survey *survey);
} fracture_accelerator;

static inline uint32_t listed_element(const survey_list *list, uint32_t index)
{
    return list->words[ENTRY_SIZE * (size_t)index + ENTRY_ELEMENT];
}

/* NULL for NO_RECORD. */
static inline const uint32_t *record_at(const survey_list *list, uint32_t place)
{
    return place != NO_RECORD ? list->words + place : NULL;
}

static inline const uint32_t *first_record(const survey_list *list, uint32_t index)
{
    return record_at(list, list->words[ENTRY_SIZE * (size_t)index + ENTRY_RECORD]);
}

#endif
