/* Talks to a script through two pipes. peer.js describes what goes through them. */

#include "manifold/peer.h"

#include "harness.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char failure[] = "the peer did not answer; scripts/bench installs node and manifold-3d for it";

manifold_peer manifold_start(const char *script)
{
    int requests[2], answers[2];

    if (pipe(requests) != 0 || pipe(answers) != 0 || signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        bench_fail("cannot make pipes to the peer");

    pid_t process = fork();

    if (process == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(answers[1], STDOUT_FILENO);
        close(requests[1]);

        if (chdir(MANIFOLD_FOLDER) == 0)
            execlp("node", "node", script, (char *)NULL);

        _exit(EXIT_FAILURE);
    }

    close(requests[0]);
    close(answers[1]);
    manifold_peer peer = {process, fdopen(requests[1], "wb"), fdopen(answers[0], "r"), 0, 0};

    if (process < 0 || !peer.requests || !peer.answers)
        bench_fail("cannot start the peer");

    return peer;
}

void manifold_send(manifold_peer *peer, const void *items, size_t item_size, size_t count)
{
    if (fwrite(items, item_size, count, peer->requests) != count || fflush(peer->requests) != 0)
        bench_fail(failure);
}

double manifold_run(void *work)
{
    manifold_peer *peer = work;
    char line[256], *rest = line;

    manifold_send(peer, "\n", 1, 1);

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
