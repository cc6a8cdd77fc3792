/* What scree fracture prints. */

#ifndef CLI_FRACTURE_FRACTURE_REPORT_H
#define CLI_FRACTURE_FRACTURE_REPORT_H

#include "cli/fracture/breaking.h"

/* `repair` is what making the solid took, or NULL if the file needed no such step. */
scree_status report_fracture(const breaking *work, const scree_solid_info *repair);

#endif
