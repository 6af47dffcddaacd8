/* Finds where a C++ task type and its members are declared. They may all have been inlined, so
 * this goes by the types in the debug information. */
#ifndef AWC_HOSTS_NATIVE_TARGET_CPP_MEMBERS_H
#define AWC_HOSTS_NATIVE_TARGET_CPP_MEMBERS_H

#include "hosts/native/target/scopes.h"

/* Gets a member by the name that the spec has for it, or "" for the type itself. */
typedef void awc_member_found_fn(const char *member, awc_source_line line, void *data);

typedef struct awc_cpp_subject {
    const char *name; /* such as "acme::task<T>" */
    /* Members of the kit's classes that have the types `task` and `awaiter`. Each may be NULL. */
    Dwarf_Die *task_user, *awaiter_user;
} awc_cpp_subject;

void awc_find_cpp_members(Dwfl_Module *module, awc_cpp_subject subject, awc_member_found_fn *found,
                          void *data);

#endif
