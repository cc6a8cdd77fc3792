/* Writing files without harm to those that are there. */

#ifndef SANDBOX_SHELL_SAVING_H
#define SANDBOX_SHELL_SAVING_H

#include "program/whole_file.h"

/* Makes an empty file in the working folder, under the first name like `stem-1.scree` that is free, and gives
   its full path. So no file is ever overwritten. */
scree_status claim_new_file(const char *stem, const char *extension, file_path *path, scree_error *error);

#endif
