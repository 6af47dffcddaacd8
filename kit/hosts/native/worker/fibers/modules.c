#include "hosts/native/worker/fibers/modules.h"

#include <fnmatch.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

awc_module awc_modules[AWC_MAX_MODULES];
unsigned awc_module_count;

static const char *plugin_path;
static unsigned known_count; /* the loader lists modules in the order in which they came */

static int count_module(struct dl_phdr_info *loaded, size_t size, void *unused)
{
    (void)loaded, (void)size, (void)unused;
    known_count++;
    return 0;
}

void awc_modules_expect(const char *path)
{
    plugin_path = path;
    dl_iterate_phdr(count_module, NULL);
}

static awc_code_kind kind_of(const char *path, const char *name)
{
    if (strcmp(path, plugin_path) == 0)
        return AWC_CODE_PLUGIN;
    if (fnmatch("lib@(c|m|mvec|rt|dl|util|pthread|resolv|gcc_s).so*", name, FNM_EXTMATCH) == 0)
        return AWC_CODE_SYSTEM;
    if (fnmatch("lib@(stdc++.so*|c++.so*|c++abi.so*|unwind.so.1)", name, FNM_EXTMATCH) == 0)
        return AWC_CODE_CXX_RUNTIME;
    return AWC_CODE_LIBRARY;
}

static bool read_segments(const struct dl_phdr_info *loaded, awc_module *module)
{
    uintptr_t data = 0, data_end = 0;
    for (const Elf64_Phdr *segment = loaded->dlpi_phdr;
         segment < loaded->dlpi_phdr + loaded->dlpi_phnum; segment++) {
        uintptr_t begin = module->base + segment->p_vaddr, end = begin + segment->p_memsz;
        uintptr_t page = begin & -(uintptr_t)getpagesize();
        if (segment->p_type == PT_TLS) {
            module->tls_size = segment->p_memsz;
        } else if (segment->p_type == PT_DYNAMIC) {
            module->dynamic = (const Elf64_Dyn *)begin;
        } else if (segment->p_type == PT_LOAD) {
            module->begin = module->begin ? module->begin : begin;
            module->end = end;
            module->code = segment->p_flags & PF_X ? begin : module->code;
            module->code_end = segment->p_flags & PF_X ? end : module->code_end;
            data = segment->p_flags & PF_W ? begin : data;
            data_end = segment->p_flags & PF_W ? end : data_end;
        } else if (segment->p_type == PT_GNU_RELRO) {
            if (mprotect((void *)page, end - page, PROT_READ | PROT_WRITE) != 0)
                return false;
            data = data < end && end <= data_end ? end : data;
        }
    }
    module->data = (void *)data;
    module->data_size = data_end - data;
    return module->dynamic != NULL;
}

/* Returns 0 to go on. */
static int add_module(struct dl_phdr_info *loaded, size_t size, void *counter)
{
    (void)size;
    unsigned *position = counter;
    if (++*position <= known_count)
        return 0;
    known_count++;
    const char *slash = strrchr(loaded->dlpi_name, '/');
    const char *name = slash ? slash + 1 : loaded->dlpi_name;
    awc_module module = {kind_of(loaded->dlpi_name, name), name, loaded->dlpi_addr,
                         .tls_module = loaded->dlpi_tls_modid};
    if (module.kind == AWC_CODE_SYSTEM)
        return 0;
    if (awc_module_count == AWC_MAX_MODULES || !read_segments(loaded, &module))
        return 1;
    awc_modules[awc_module_count++] = module;
    return 0;
}

bool awc_modules_discover(void)
{
    return dl_iterate_phdr(add_module, &(unsigned){0}) == 0;
}

const awc_module *awc_module_at(uintptr_t address)
{
    for (const awc_module *module = awc_modules; module < awc_modules + awc_module_count; module++)
        if (address >= module->begin && address < module->end)
            return module;
    return NULL;
}

awc_code_kind awc_code_at(uintptr_t address)
{
    const awc_module *module = awc_module_at(address);
    return module ? module->kind : AWC_CODE_SYSTEM;
}
