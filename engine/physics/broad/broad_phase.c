#include "physics/broad/broad_phase.h"
