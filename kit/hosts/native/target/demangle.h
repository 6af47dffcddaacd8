#ifndef AWC_HOSTS_NATIVE_TARGET_DEMANGLE_H
#define AWC_HOSTS_NATIVE_TARGET_DEMANGLE_H

/* A C++ symbol as its source spells it, without parameters and template arguments. Any other symbol
 * is returned as it is. The string is interned. */
const char *awc_demangle(const char *symbol);

#endif
