#include "gpu/compute/state.h"

void compute_set_trials(scree_gpu *gpu, compute_trials trials)
{
    monitor_enter(&gpu->gate);
    gpu->trials = trials;
    monitor_leave(&gpu->gate);
}

bool compute_trial_is_due(scree_gpu *gpu, uint32_t *countdown)
{
    monitor_enter(&gpu->gate);
    bool is_due = *countdown > 0 && --*countdown == 0;
    monitor_leave(&gpu->gate);
    return is_due;
}

uint64_t compute_first_room(const scree_gpu *gpu, uint64_t guess)
{
    return gpu->trials.tiny_outputs ? 1 : guess;
}
