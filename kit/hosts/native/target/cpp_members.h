/* Finds where a C++ task type and its members are declared. They may all have been inlined, so
 * this goes by names in the debug information, and not by addresses. */
#ifndef AWC_HOSTS_NATIVE_TARGET_CPP_MEMBERS_H
#define AWC_HOSTS_NATIVE_TARGET_CPP_MEMBERS_H

#include "hosts/native/target/scopes.h"

/* Gets a member by the name that the spec has for it, or "" for the type itself. */
typedef void awc_member_found_fn(const char *member, awc_source_line line, void *data);

/* `subject` is a name such as "acme::task<T>". A member that is declared on several lines is left
 * out, as is everything for an alias. */
void awc_find_cpp_members(Dwfl_Module *module, const char *subject, awc_member_found_fn *found,
                          void *data);

#endif
