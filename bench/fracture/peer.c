/* Talks to peer.js through two pipes. That file describes what goes through them. */

#include "fracture/peer.h"

#include "harness.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char failure[] = "the peer did not answer; scripts/bench installs node and manifold-3d for it";

static manifold_peer start_node(void)
{
    int requests[2], answers[2];

    if (pipe(requests) != 0 || pipe(answers) != 0 || signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        bench_fail("cannot make pipes to the peer");

    pid_t process = fork();

    if (process == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(answers[1], STDOUT_FILENO);
        close(requests[1]);
        execlp("node", "node", MANIFOLD_SCRIPT, (char *)NULL);
        _exit(EXIT_FAILURE);
    }

    close(requests[0]);
    close(answers[1]);
    manifold_peer peer = {process, fdopen(requests[1], "wb"), fdopen(answers[0], "r"), 0, 0};

    if (process < 0 || !peer.requests || !peer.answers)
        bench_fail("cannot start the peer");

    return peer;
}

static void send_items(manifold_peer *peer, const void *items, size_t item_size, size_t count)
{
    if (fwrite(items, item_size, count, peer->requests) != count || fflush(peer->requests) != 0)
        bench_fail(failure);
}

manifold_peer manifold_start(const fracture_model *model)
{
    manifold_peer peer = start_node();
    const scree_mesh_data *mesh = &model->data;
    const uint32_t counts[] = {mesh->vertex_count, mesh->triangle_count, model->site_count};

    send_items(&peer, counts, sizeof counts, 1);
    send_items(&peer, mesh->positions, sizeof(float[3]), mesh->vertex_count);
    send_items(&peer, mesh->indices, sizeof(uint32_t[3]), mesh->triangle_count);
    send_items(&peer, model->sites, sizeof(scree_vec3), model->site_count);
    return peer;
}

double manifold_run(manifold_peer *peer)
{
    char line[256], *rest = line;

    send_items(peer, "\n", 1, 1);

    if (!fgets(line, sizeof line, peer->answers))
        bench_fail(failure);

    double time = strtod(rest, &rest);
    peer->volume = strtod(rest, &rest);
    peer->area = strtod(rest, &rest);
    return time;
}

void manifold_stop(manifold_peer *peer)
{
    (void)fclose(peer->requests);
    (void)fclose(peer->answers);
    waitpid(peer->process, NULL, 0);
}
