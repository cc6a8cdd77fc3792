/* What a brush of a Quake map holds, as its textures, its flags and its entity's class tell. */

#ifndef IO_LEVEL_CONTENTS_H
#define IO_LEVEL_CONTENTS_H

#include "io/text.h"

/* A brush holds the highest that any of its faces asks for. */
typedef enum contents {
    CONTENTS_NONE,   /* skip and nodraw, which only hide a face */
    CONTENTS_CAULK,  /* solid, unless another face says what the brush is for */
    CONTENTS_MARKER, /* a note for a compiler, such as a hint or an origin */
    CONTENTS_TRIGGER,
    CONTENTS_CLIP,
    CONTENTS_SOLID,
    CONTENTS_WATER,
    CONTENTS_SLIME,
    CONTENTS_LAVA,
} contents;

static inline bool is_liquid(contents held)
{
    return held >= CONTENTS_WATER;
}

contents contents_of_texture(text_span name);

/* What the two sets of flags of Quake 2 make of a face that would hold `named` without them. */
contents contents_of_flags(uint32_t content_flags, uint32_t surface_flags, contents named);

/* What a brush holds after one more face. */
contents contents_with_face(contents so_far, contents face, text_span texture);

/* What a brush holds in an entity of this class. */
contents contents_in_entity(contents own, text_span class_name);

#endif
