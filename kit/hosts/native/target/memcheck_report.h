#ifndef AWC_HOSTS_NATIVE_TARGET_MEMCHECK_REPORT_H
#define AWC_HOSTS_NATIVE_TARGET_MEMCHECK_REPORT_H

#include "hosts/native/target/symbols.h"

/* For --error-markers. */
#define AWC_MEMCHECK_BEGIN "awaitcheck-error-begins"
#define AWC_MEMCHECK_END "awaitcheck-error-ends"

/* Puts the first error in Memcheck's output into the observation's listing, with the plugin's
 * frames and no addresses, and points the observation at the first of those frames. */
void awc_read_memcheck_report(const char *output, awc_symbols *symbols,
                              awc_observation *observation);

#endif
