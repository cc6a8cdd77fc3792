/* The inside of matter. */

#ifndef RULES_MATTER_MEMBERS_H
#define RULES_MATTER_MEMBERS_H

#include "rules/matter/chronicle.h"
#include "rules/matter/matter.h"

struct matter {
    workshop shop;
    inventory things;
    chronicle past;
};

#endif
