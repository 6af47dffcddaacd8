/* The plugin, and the shared libraries that were loaded with it. The C library is not one. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_MODULES_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_MODULES_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum awc_code_kind {
    AWC_CODE_PLUGIN,
    AWC_CODE_CXX_RUNTIME, /* it synchronises in ways that the hooks know */
    AWC_CODE_LIBRARY,     /* it may synchronise in any way */
    AWC_CODE_SYSTEM,      /* the C library, or the kit */
} awc_code_kind;

typedef struct awc_module {
    awc_code_kind kind;
    const char *name; /* without its folder */
    uintptr_t base, begin, end;
    uintptr_t code, code_end;
    void *data; /* its writable globals */
    size_t data_size;
    size_t tls_module, tls_size;
    const Elf64_Dyn *dynamic;
} awc_module;

enum {
    AWC_MAX_MODULES = 256
};

extern __attribute__((visibility("hidden"))) awc_module awc_modules[AWC_MAX_MODULES];
extern __attribute__((visibility("hidden"))) unsigned awc_module_count;

/* Call before the plugin is loaded. */
void awc_modules_expect(const char *plugin_path);
/* Adds those that have been loaded since, and makes their import slots writable. False if that
 * cannot be done. */
bool awc_modules_discover(void);
/* NULL for the system's code. */
const awc_module *awc_module_at(uintptr_t address);
awc_code_kind awc_code_at(uintptr_t address);

#endif
