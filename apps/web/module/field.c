/* The way from a terrain's field function to JavaScript, which cannot make a C function pointer itself. */

#include <scree/terrain.h>

/* The module's one import. `user` tells the terrains apart. */
__attribute__((import_module("scree"), import_name("fill_block"))) scree_field_function fill_block;

/* What to give as the `function` of a terrain whose field is written in JavaScript. */
SCREE_API scree_field_function *imported_field_function(void);

scree_field_function *imported_field_function(void)
{
    return fill_block;
}
