/* Reading and writing ADDRESS:PORT. ENet knows IPv4 alone. */

#include "net/address.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_HOST = 253,
    LONGEST_PORT = 5,
};

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool consists_of(const char *text, const char *allowed)
{
    return text[0] != 0 && text[strspn(text, allowed)] == 0;
}

static scree_status read_port(const char *text, ENetAddress *address, scree_error *error)
{
    bool is_number = consists_of(text, DIGITS) && strlen(text) <= LONGEST_PORT;
    unsigned long port = is_number ? strtoul(text, NULL, 10) : 0;

    if (!is_number || port > UINT16_MAX)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the port \"%.20s\" is not a number from 0 to 65535",
                    text);

    address->port = (uint16_t)port;
    return SCREE_OK;
}

static scree_status read_host(const char *host, ENetAddress *address, scree_error *error)
{
    if (consists_of(host, DIGITS ".")) {
        if (enet_address_set_host_ip(address, host) != 0 || address->host == ENET_HOST_BROADCAST)
            return FAIL(error, SCREE_INVALID_ARGUMENT, "\"%.60s\" is not the IPv4 address of a machine",
                        host);

        return SCREE_OK;
    }

    if (!consists_of(host, LETTERS DIGITS ".-_"))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "\"%.60s\" is neither an IPv4 address nor a host's name",
                    host);

    if (enet_address_set_host(address, host) != 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "cannot find the host \"%.60s\"", host);

    return SCREE_OK;
}

scree_status address_read(const char *text, ENetAddress *address, scree_error *error)
{
    const char *colon = strrchr(text, ':');
    char host[LONGEST_HOST + 1] = "";

    if (!colon || colon == text || colon - text > LONGEST_HOST)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the address \"%.60s\" is not of the form HOST:PORT",
                    text);

    memcpy(host, text, (size_t)(colon - text));
    TRY(read_port(colon + 1, address, error));
    return read_host(host, address, error);
}

void address_write(const ENetAddress *address, char *text, size_t size)
{
    uint8_t parts[4];

    memcpy(parts, &address->host, sizeof parts);
    (void)snprintf(text, size, "%u.%u.%u.%u:%u", parts[0], parts[1], parts[2], parts[3], address->port);
}
