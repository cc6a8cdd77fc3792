/* What a shot, a hook or a beam meets first. Things are met at their surface, and grit not at all. Ships are
   met at the ball around them, which is their shield, and which a pilot can hope to hit. */

#ifndef RULES_MATCH_TRACE_H
#define RULES_MATCH_TRACE_H

#include "rules/match/members.h"

typedef struct trace {
    vec3 from, path;
    double seconds;     /* that the path takes, in which ships move on */
    double margin;      /* by which it may miss a ship */
    const shape *probe; /* what is swept against things; NULL for a point */
    faction owner;      /* whose side's ships it passes through */
} trace;

typedef struct trace_hit {
    int32_t ship;   /* NO_SHIP, if it is a thing */
    thing_id thing; /* 0, if it is a ship */
    vec3 at;        /* on the path */
    vec3 normal;
} trace_hit;

bool find_first_hit(const match *game, const trace *line, trace_hit *hit);

#endif
