/* Where the functions of a plugin's table are, for the parent to turn into lines. */
#ifndef AWC_HOSTS_NATIVE_WORKER_MEMBERS_H
#define AWC_HOSTS_NATIVE_WORKER_MEMBERS_H

#include "core/subject.h"

void awc_native_place_members(awc_subject *subject, const awc_plugin *plugin);

#endif
