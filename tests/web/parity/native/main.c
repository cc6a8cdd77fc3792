/* play_natively: the native side of the parity tests. Each line of its input is a step, [name, options], and
   each line of its output the answer to one. Both are JSON. */

#include "player.h"

#include "core/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const step *find_step(const char *name)
{
    const step *const lists[] = {world_steps, breaking_steps, save_steps};

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const step *candidate = lists[i]; candidate->name; candidate++)
            if (strcmp(candidate->name, name) == 0)
                return candidate;

    give_up("there is no such step", name);
}

static void play_line(player *self, const char *line)
{
    cJSON *pair = cJSON_Parse(line);
    const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(pair, 0));

    if (!name)
        give_up("this is not a step", line);

    self->answer = cJSON_CreateObject();
    find_step(name)->run(self, cJSON_GetArrayItem(pair, 1));

    if (self->error.code != SCREE_OK)
        give_up(self->error.message, name);

    char *text = cJSON_PrintUnformatted(self->answer);
    puts(text);

    cJSON_free(text);
    cJSON_Delete(self->answer);
    cJSON_Delete(pair);
    free_step_memory();
}

int main(void)
{
    player self = {0};
    char *line = NULL;
    size_t capacity = 0;

    self.context = scree_context_create(SCREE_API_VERSION, NULL, &self.error);

    while (getline(&line, &capacity, stdin) > 0)
        play_line(&self, line);

    free(line);
    take_world(&self, NULL);
    take_solid(&self, NULL);
    take_pattern(&self, NULL);
    take_structure(&self, NULL);
    take_pieces(&self, NULL, 0);
    scree_context_destroy(self.context);
    return EXIT_SUCCESS;
}
