/* The parent's side of the explore, tsan and valgrind checkers of a native target. */
#ifndef AWC_HOSTS_NATIVE_TARGET_CHECKERS_H
#define AWC_HOSTS_NATIVE_TARGET_CHECKERS_H

#include "hosts/host.h"

typedef struct awc_checkers awc_checkers;

/* `plugin` is used as it is, unless there is a `source` to build an instrumented one from. `cflags`
 * must outlive the result. */
awc_checkers *awc_checkers_new(const char *plugin, const char *source, char **cflags,
                               const char *refused_results);
void awc_checkers_free(awc_checkers *self);

/* As an awc_target's `launch` and `annotate`. */
awc_launch *awc_checkers_launch(awc_checkers *self, awc_checker checker, GError **error);
void awc_checkers_annotate(awc_checkers *self, awc_checker checker, awc_observation *observation,
                           const char *output);

#endif
