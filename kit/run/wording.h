#ifndef AWC_RUN_WORDING_H
#define AWC_RUN_WORDING_H

#include "core/observation.h"

/* Cases speak C#. This puts what one has written in the words of C++, as spec/cpp.md maps them. */
void awc_reword_for_cpp(awc_observation *observation);

#endif
