/* A queue that runs dry waits, and so grows to what the connection's jitter needs. What it then turns out not
   to need is trimmed, since it only delays the player. */

#include "rules/server/input_queue.h"

static ship_controls *slot_of(input_queue *queue, uint32_t number)
{
    return &queue->waiting[number % MOST_WAITING_INPUTS];
}

static uint32_t waiting_count(const input_queue *queue)
{
    return queue->newest - queue->flown;
}

static void skip(input_queue *queue, uint32_t count)
{
    for (; count > 0; count--)
        queue->skipped_buttons |= slot_of(queue, ++queue->flown)->buttons;
}

void input_queue_add(input_queue *queue, const input_packet *packet)
{
    if (packet->last_input <= queue->newest || packet->count == 0)
        return;

    uint32_t new_count = packet->last_input - queue->newest;

    /* More were lost than a packet repeats: it goes on from the first that is known. */
    if (new_count > packet->count) {
        skip(queue, waiting_count(queue));
        new_count = packet->count;
        queue->flown = queue->newest = packet->last_input - new_count;
    }

    while (new_count > 0) {
        if (waiting_count(queue) == MOST_WAITING_INPUTS)
            skip(queue, 1);

        *slot_of(queue, ++queue->newest) = packet->controls[--new_count];
    }
}

static void trim(input_queue *queue)
{
    if (queue->ticks_since_trim == 0 || waiting_count(queue) < queue->least_waiting)
        queue->least_waiting = waiting_count(queue);

    if (++queue->ticks_since_trim < TICKS_PER_TRIM)
        return;

    queue->ticks_since_trim = 0;

    if (queue->least_waiting > INPUT_CUSHION)
        skip(queue, queue->least_waiting - INPUT_CUSHION);
}

ship_controls input_queue_take(input_queue *queue)
{
    trim(queue);

    if (waiting_count(queue) > 0) {
        queue->last = *slot_of(queue, ++queue->flown);
        queue->repeats = 0;
    } else if (++queue->repeats > MOST_REPEATS) {
        queue->last = (ship_controls){0};
    }

    ship_controls controls = queue->last;

    controls.buttons |= queue->skipped_buttons;
    queue->skipped_buttons = 0;
    return controls;
}
