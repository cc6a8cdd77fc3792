/* The deputy lets ENet send, read and give receipts, but takes none of its events, so all that arrives waits
   for the user. */

#include "net/deputy.h"

void nap_on_socket(const ENetHost *host, uint32_t milliseconds)
{
    uint32_t condition = ENET_SOCKET_WAIT_RECEIVE;

    (void)enet_socket_wait(host->socket, &condition, milliseconds);
}

static void stand_by(void *argument)
{
    deputy *second = argument;

    monitor_enter(&second->gate);

    while (!second->is_dismissed) {
        if (!second->is_on_duty) {
            monitor_wait(&second->gate);
            continue;
        }

        monitor_leave(&second->gate);
        nap_on_socket(second->host, NAP_MILLISECONDS);
        monitor_enter(&second->gate);

        if (second->is_on_duty)
            (void)enet_host_service(second->host, NULL, 0);
    }

    monitor_leave(&second->gate);
}

static void appoint(deputy *second, ENetHost *host)
{
    if (!monitor_init(&second->gate))
        return;

    second->host = host;
    second->worker = (thread){.main = stand_by, .argument = second};
    second->is_started = thread_start(&second->worker);

    if (!second->is_started)
        monitor_destroy(&second->gate);
}

static void set_flag(deputy *second, bool *flag, bool value)
{
    if (!second->is_started)
        return;

    monitor_enter(&second->gate);
    *flag = value;
    monitor_wake_all(&second->gate);
    monitor_leave(&second->gate);
}

void deputy_call(deputy *second, ENetHost *host)
{
    if (!second->is_started)
        appoint(second, host);

    set_flag(second, &second->is_on_duty, true);
}

void deputy_relieve(deputy *second)
{
    set_flag(second, &second->is_on_duty, false);
}

void deputy_dismiss(deputy *second)
{
    if (!second->is_started)
        return;

    set_flag(second, &second->is_dismissed, true);
    thread_join(&second->worker);
    monitor_destroy(&second->gate);
    *second = (deputy){0};
}
