/* Addresses as people write them. */

#ifndef NET_ADDRESS_H
#define NET_ADDRESS_H

#include <scree/base.h>

#include <enet/enet.h>

/* Reads ADDRESS:PORT or HOST:PORT. Looking a host up may take a while. */
scree_status address_read(const char *text, ENetAddress *address, scree_error *error);

void address_write(const ENetAddress *address, char *text, size_t size);

#endif
