/* Matches that are played on this machine. The shipyard must outlive them. They are NULL on failure. */

#ifndef RULES_PLAY_LOCAL_SOURCE_H
#define RULES_PLAY_LOCAL_SOURCE_H

#include "rules/play/skirmish.h"
#include "rules/play/source.h"

match_source *open_skirmish(scree_context *context, const skirmish_desc *desc, bool is_recorded,
                            const shipyard *yard, scree_error *error);

/* From a replay's bytes. A step fails where the match is found to differ from the recorded one. */
match_source *open_replay(scree_context *context, const void *bytes, size_t size, const shipyard *yard,
                          scree_error *error);

#endif
