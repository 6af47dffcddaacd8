#ifndef AWC_HOSTS_NATIVE_WORKER_UNDEFINED_H
#define AWC_HOSTS_NATIVE_WORKER_UNDEFINED_H

#include <stddef.h>

/* Writes the names that a shared object needs and nothing defines, with commas between them. The
 * dynamic loader stops at the first. Returns how many there are. */
unsigned awc_list_undefined_symbols(const char *path, char *names, size_t size);

#endif
