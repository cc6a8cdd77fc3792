/* The passes that the renderer draws with. */

#ifndef RENDER_PASS_LIST_H
#define RENDER_PASS_LIST_H

#include "render/graph/pass.h"

/* It ends in NULL. */
extern const render_pass *const all_passes[];

#endif
