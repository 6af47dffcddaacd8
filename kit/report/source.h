/* Reads the subject's source, to quote it. */
#ifndef AWC_REPORT_SOURCE_H
#define AWC_REPORT_SOURCE_H

#include "core/observation.h"

/* The line as valid UTF-8, without its indentation, and shortened if it is long. NULL if it is
 * empty or cannot be read. */
char *awc_source_text(const awc_location *location);

#endif
