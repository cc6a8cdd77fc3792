#include "physics/simulation/simulation.h"
