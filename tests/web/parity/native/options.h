/* Reads options as the npm package takes them, from JSON. What is left out is zero. */

#ifndef PARITY_OPTIONS_H
#define PARITY_OPTIONS_H

#include <scree/base.h>

#include <cJSON.h>

typedef const cJSON *options;

_Noreturn void give_up(const char *cause, const char *name);

/* Zeroed memory that lasts until free_step_memory. */
void *step_memory(size_t count, size_t item_size);
void free_step_memory(void);

options member_of(options given, const char *name);
bool flag_of(options given, const char *name);
double number_of(options given, const char *name);
uint32_t whole_of(options given, const char *name);
scree_vec3 point_of(options given, const char *name);
scree_box box_of(options given, const char *name);

/* The place of a word in a list that ends with NULL. */
int32_t choice_of(options given, const char *name, const char *const *words);

/* Arrays are NULL where they are left out. */
uint32_t length_of_list(options given, const char *name);
const double *doubles_of(options given, const char *name);
const float *floats_of(options given, const char *name);
const uint32_t *wholes_of(options given, const char *name);
const scree_plane *planes_of(options given, const char *name);

#endif
