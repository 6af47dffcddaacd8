/* Paths, and the names of files. */
#ifndef AWC_SYSTEM_PATHS_H
#define AWC_SYSTEM_PATHS_H

#include <glib.h>
#include <stdbool.h>

/* Absolute, and with links followed if the file is there. */
char *awc_real_path(const char *path);
/* The path, made absolute, and then each folder above it up to the root. */
char **awc_paths_upwards(const char *path);
/* Relative to `root`, or to the working folder if that is NULL. NULL if it lies outside. */
char *awc_path_below(const char *root, const char *path);
/* Relative to the working folder, or as it is if it lies outside. */
char *awc_path_from_here(const char *path);
/* `kind` is a regular expression, which matches in any case. */
bool awc_name_is(const char *name, const char *kind);
void awc_sort_paths(GPtrArray *paths);

#endif
