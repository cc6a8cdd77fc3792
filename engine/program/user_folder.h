/* Where the programs keep what a user has set. */

#ifndef PROGRAM_USER_FOLDER_H
#define PROGRAM_USER_FOLDER_H

#include "program/whole_file.h"

/* The path of a file in scree's part of the user's configuration folder. Neither need exist. On failure the
   path is empty. */
scree_status find_configuration_file(const char *name, file_path *path, scree_error *error);

/* Makes those above a file that are missing, as far as it can. Writing the file then tells of a failure. */
void make_folders_for(const file_path *file);

#endif
