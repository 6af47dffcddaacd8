/* The installation's files, scratch space and helper programs. */
#ifndef AWC_SYSTEM_SYSTEM_H
#define AWC_SYSTEM_SYSTEM_H

#include "system/error.h"

#include <stdbool.h>

/* A path below the prefix that this program runs from, such as "libexec/awaitcheck/x". The
 * build tree has the same layout. */
char *awc_installed_path(const char *relative);

/* A new folder that is removed when the program ends, also by SIGINT or SIGTERM. */
char *awc_scratch_folder(GError **error);
char *awc_scratch_folder_in(const char *parent, const char *prefix, GError **error);
void awc_remove_tree(const char *path);

/* Runs a program that dies with this one. `environment` holds NAME=VALUE additions, or is NULL.
 * Returns its exit status, or -1 with an error; `output` gets its stdout and stderr as UTF-8. */
int awc_run_tool(const char *const *argv, const char *const *environment, char **output,
                 GError **error);

/* This program's environment with NAME=VALUE additions, which may be NULL. */
char **awc_environment_with(const char *const *additions);

/* How a child is started. Its stdin is empty, and its stderr is `output_fd`. */
typedef struct awc_child_options {
    const char *const *environment;
    int output_fd;
    bool keeps_stdout; /* also sends stdout there, where it is otherwise discarded */
    bool fixed_addresses;
    const int *fds, *child_fds; /* further descriptors, and their numbers in the child */
    size_t fd_count;
} awc_child_options;

/* Starts a program in a process group of its own. It dies with the calling thread. 0 on failure. */
GPid awc_child_start(const char *const *argv, const awc_child_options *options, GError **error);
/* Kills whatever is left of the group, and returns the child's wait status. */
int awc_child_end(GPid child);

/* Call once, first in main: kills the children and removes the scratch folders at any end. */
void awc_system_init(void);

#endif
