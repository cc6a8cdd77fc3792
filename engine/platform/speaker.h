/* The machine's sound output. */

#ifndef PLATFORM_SPEAKER_H
#define PLATFORM_SPEAKER_H

#include <scree/base.h>

typedef struct speaker speaker;

/* Fills `count` pairs of left and right samples, from -1 to 1. It runs on a thread of the speaker's. */
typedef void sample_source(void *user, float *samples, uint32_t count);

/* Starts to play at once, at `rate` pairs a second. Returns NULL on failure, as when there is no sound card.
 */
speaker *speaker_open(uint32_t rate, sample_source *source, void *user, scree_error *error);

/* These accept NULL. The source does not run while the speaker is locked, or once it is closed. */
void speaker_lock(speaker *output);
void speaker_unlock(speaker *output);
void speaker_close(speaker *output);

#endif
