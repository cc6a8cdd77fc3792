/* POSIX sockets. */

#include "net/support/loopback.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static struct sockaddr_in place_of(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int loopback_open(void)
{
    struct sockaddr_in place = place_of(0);
    int handle = socket(AF_INET, SOCK_DGRAM, 0), buffer_size = 1 << 20;

    if (handle < 0)
        return -1;

    (void)setsockopt(handle, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof buffer_size);

    if (fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 &&
        bind(handle, (struct sockaddr *)&place, sizeof place) == 0)
        return handle;

    loopback_close(handle);
    return -1;
}

void loopback_close(int handle)
{
    (void)close(handle);
}

uint16_t loopback_port(int handle)
{
    struct sockaddr_in place = {0};
    socklen_t size = sizeof place;

    (void)getsockname(handle, (struct sockaddr *)&place, &size);
    return ntohs(place.sin_port);
}

void loopback_send(int handle, uint16_t port, const void *bytes, size_t size)
{
    struct sockaddr_in place = place_of(port);

    (void)sendto(handle, bytes, size, 0, (struct sockaddr *)&place, sizeof place);
}

bool loopback_receive(int handle, datagram *received)
{
    struct sockaddr_in place = {0};
    socklen_t place_size = sizeof place;
    ssize_t size =
        recvfrom(handle, received->bytes, sizeof received->bytes, 0, (struct sockaddr *)&place, &place_size);

    received->port = ntohs(place.sin_port);
    received->size = size < 0 ? 0 : (size_t)size;
    return size >= 0;
}

bool loopback_wait(int handle, double seconds)
{
    return poll(&(struct pollfd){.fd = handle, .events = POLLIN}, 1, (int)(seconds * 1e3)) > 0;
}

address_text loopback_address(uint16_t port)
{
    address_text address;

    (void)snprintf(address.text, sizeof address.text, "127.0.0.1:%u", port);
    return address;
}

double clock_seconds(void)
{
    struct timespec now;

    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
