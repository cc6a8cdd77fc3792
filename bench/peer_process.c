/* Talks to a script through two pipes. */

#include "peer_process.h"

#include "harness.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char failure[] = "the peer did not answer; scripts/bench installs what it needs";

peer_process peer_start(const char *interpreter, const char *folder, const char *script)
{
    int requests[2], answers[2];

    if (pipe(requests) != 0 || pipe(answers) != 0 || signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        bench_fail("cannot make pipes to the peer");

    pid_t process = fork();

    if (process == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(answers[1], STDOUT_FILENO);
        close(requests[1]);

        if (chdir(folder) == 0)
            execlp(interpreter, interpreter, script, (char *)NULL);

        _exit(EXIT_FAILURE);
    }

    close(requests[0]);
    close(answers[1]);
    peer_process peer = {process, fdopen(requests[1], "wb"), fdopen(answers[0], "r"), 0, 0};

    if (process < 0 || !peer.requests || !peer.answers)
        bench_fail("cannot start the peer");

    return peer;
}

void peer_send(peer_process *peer, const void *items, size_t item_size, size_t count)
{
    if (fwrite(items, item_size, count, peer->requests) != count || fflush(peer->requests) != 0)
        bench_fail(failure);
}

double peer_run(void *work)
{
    peer_process *peer = work;
    char line[256], *rest = line;

    peer_send(peer, "\n", 1, 1);

    if (!fgets(line, sizeof line, peer->answers))
        bench_fail(failure);

    double time = strtod(rest, &rest);
    peer->volume = strtod(rest, &rest);
    peer->area = strtod(rest, &rest);
    return time;
}

void peer_stop(peer_process *peer)
{
    (void)fclose(peer->requests);
    (void)fclose(peer->answers);
    waitpid(peer->process, NULL, 0);
}
