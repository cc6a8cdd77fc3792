/* Bare UDP sockets on 127.0.0.1, which never block, and a clock. */

#ifndef NET_SUPPORT_LOOPBACK_H
#define NET_SUPPORT_LOOPBACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct datagram {
    uint16_t port; /* that it came from */
    size_t size;
    uint8_t bytes[4096];
} datagram;

typedef struct address_text {
    char text[32];
} address_text;

/* On any free port. Gives -1 on failure. */
int loopback_open(void);
void loopback_close(int handle);
uint16_t loopback_port(int handle);

void loopback_send(int handle, uint16_t port, const void *bytes, size_t size);
bool loopback_receive(int handle, datagram *received);

/* Whether there is something to receive within that many seconds. */
bool loopback_wait(int handle, double seconds);

/* 127.0.0.1:PORT */
address_text loopback_address(uint16_t port);

/* From an arbitrary start. */
double clock_seconds(void);

#endif
