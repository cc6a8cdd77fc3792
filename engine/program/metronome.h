/* Paces a loop by the clock. */

#ifndef PROGRAM_METRONOME_H
#define PROGRAM_METRONOME_H

typedef struct metronome {
    double period, next_beat; /* milliseconds */
} metronome;

metronome metronome_start(double beats_per_second);

/* Sleeps until the next beat. A loop that is late catches up, by half a second at the most. */
void metronome_wait(metronome *beat);

#endif
