/* Rewrites the plugin's own import slots, so that no other code in the process is affected. */
#include "hosts/native/worker/fibers/hooks.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__x86_64__)
#define RELOCATION(x86_64, aarch64) R_X86_64_##x86_64
#else
#define RELOCATION(x86_64, aarch64) R_AARCH64_##aarch64
#endif

typedef void (*function)(void);

typedef struct redirection {
    function *slot;
    function real, hook;
} redirection;

typedef struct dynamic_tables {
    const Elf64_Sym *symbols;
    const char *names;
    const Elf64_Rela *relocations[2];
    size_t sizes[2];
} dynamic_tables;

awc_image awc_plugin_image;

static redirection *redirections;
static size_t redirection_count;

static function find_hook(const awc_hook *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->function;
}

/* The program's own functions stand in for the C library's: malloc, or a sanitizer's. */
static bool is_in_c_library(const void *address)
{
    static const char *const parts[] = {"libc.so",  "libpthread.so", "libm.so",   "librt.so",
                                        "libdl.so", "ld-linux",      "linux-vdso"};
    Dl_info found, program;
    if (!dladdr(address, &found) || !dladdr(&awc_plugin_image, &program))
        return false;
    const char *slash = strrchr(found.dli_fname, '/');
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strncmp(slash ? slash + 1 : found.dli_fname, parts[i], strlen(parts[i])) == 0)
            return true;
    return found.dli_fbase == program.dli_fbase;
}

static void take_import(const char *name, bool is_function, function *slot)
{
    awc_image *image = &awc_plugin_image;
    image->instrumented |= strcmp(name, "__tsan_init") == 0;
    image->hides_weak_swaps &= strcmp(name, "awc_swap_ends") != 0;
    image->has_fences |= strcmp(name, "__tsan_atomic_thread_fence") == 0;
    image->has_raw_system_calls |= strcmp(name, "syscall") == 0;
    image->can_start_threads |=
        strcmp(name, "pthread_create") == 0 || strcmp(name, "thrd_create") == 0;

    /* A plugin may copy these pointers at any time, so they stay hooked. */
    function hook = find_hook(awc_heap_hooks, name);
    if (hook) {
        *slot = hook;
        return;
    }
    const awc_hook *const tables[] = {awc_access_hooks, awc_atomic_hooks, awc_thread_hooks,
                                      awc_key_hooks};
    for (size_t i = 0; i < sizeof tables / sizeof *tables && !hook; i++)
        hook = find_hook(tables[i], name);
    if (!hook && *slot && !is_in_c_library(*(void **)slot))
        image->foreign_import = name;
    else if (!hook && *slot && is_function && !awc_import_is_harmless(name))
        hook = awc_import_trap(name);
    if (hook)
        redirections[redirection_count++] = (redirection){slot, *slot, hook};
}

static void take_relocation(const dynamic_tables *tables, const Elf64_Rela *relocation)
{
    const Elf64_Sym *symbol = &tables->symbols[ELF64_R_SYM(relocation->r_info)];
    unsigned type = ELF64_R_TYPE(relocation->r_info);
    bool is_call = type == RELOCATION(JUMP_SLOT, JUMP_SLOT);
    bool is_address = type == RELOCATION(GLOB_DAT, GLOB_DAT) || type == RELOCATION(64, ABS64);
    if (symbol->st_shndx == SHN_UNDEF && symbol->st_name && (is_call || is_address) &&
        relocation->r_addend == 0)
        take_import(tables->names + symbol->st_name, ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT,
                    (function *)(awc_plugin_image.base + relocation->r_offset));
}

/* glibc has made these addresses absolute. */
static dynamic_tables read_dynamic_section(const Elf64_Dyn *entry)
{
    dynamic_tables tables = {0};
    for (; entry->d_tag != DT_NULL; entry++) {
        const void *address = (const void *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_SYMTAB)
            tables.symbols = address;
        else if (entry->d_tag == DT_STRTAB)
            tables.names = address;
        else if (entry->d_tag == DT_RELA || entry->d_tag == DT_JMPREL)
            tables.relocations[entry->d_tag == DT_JMPREL] = address;
        else if (entry->d_tag == DT_RELASZ || entry->d_tag == DT_PLTRELSZ)
            tables.sizes[entry->d_tag == DT_PLTRELSZ] = entry->d_un.d_val;
    }
    return tables;
}

/* Returns 1 for the plugin, and -1 if it stays read-only. */
static int read_segments(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    awc_image *image = &awc_plugin_image;
    if (module->dlpi_addr != image->base)
        return 0;
    image->tls_module = module->dlpi_tls_modid;
    uintptr_t data = 0, data_end = 0;
    for (const Elf64_Phdr *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        uintptr_t begin = image->base + segment->p_vaddr, end = begin + segment->p_memsz;
        uintptr_t page = begin & -(uintptr_t)getpagesize();
        if (segment->p_type == PT_TLS) {
            image->tls_size = segment->p_memsz;
        } else if (segment->p_type == PT_LOAD) {
            image->end = end;
            data = segment->p_flags & PF_W ? begin : data;
            data_end = segment->p_flags & PF_W ? end : data_end;
        } else if (segment->p_type == PT_GNU_RELRO) {
            if (mprotect((void *)page, end - page, PROT_READ | PROT_WRITE) != 0)
                return -1;
            data = data < end && end <= data_end ? end : data;
        }
    }
    image->data = (void *)data;
    image->data_size = data_end - data;
    return 1;
}

bool awc_image_attach(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    struct link_map *map = NULL;
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0)
        return false;
    awc_plugin_image.base = map->l_addr;
    awc_plugin_image.hides_weak_swaps = true;
    if (dl_iterate_phdr(read_segments, NULL) != 1)
        return false;

    dynamic_tables tables = read_dynamic_section(map->l_ld);
    if (!tables.symbols || !tables.names)
        return false;
    redirections =
        calloc((tables.sizes[0] + tables.sizes[1]) / sizeof(Elf64_Rela) + 1, sizeof *redirections);
    for (int table = 0; table < 2 && redirections; table++)
        for (size_t i = 0;
             tables.relocations[table] && i < tables.sizes[table] / sizeof(Elf64_Rela); i++)
            take_relocation(&tables, &tables.relocations[table][i]);
    return redirections != NULL;
}

void awc_image_redirect(bool to_hooks)
{
    /* A slot may be a variable that the plugin has set to something else. */
    for (redirection *entry = redirections; entry < redirections + redirection_count; entry++)
        if (*entry->slot == (to_hooks ? entry->real : entry->hook))
            *entry->slot = to_hooks ? entry->hook : entry->real;
}
