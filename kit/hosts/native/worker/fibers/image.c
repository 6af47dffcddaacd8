/* Rewrites the import slots of the plugin and its libraries, so that the kit is not affected. */
#include "hosts/native/worker/fibers/hooks.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define RELOCATION(x86_64, aarch64) R_X86_64_##x86_64
#else
#define RELOCATION(x86_64, aarch64) R_AARCH64_##aarch64
#endif

enum {
    MAX_HOOKS = 1024,
    MAX_REDIRECTIONS = 1 << 16,
};

typedef struct redirection {
    awc_function *slot;
    awc_function real, hook;
} redirection;

typedef struct dynamic_tables {
    const Elf64_Sym *symbols;
    const char *names;
    const Elf64_Rela *relocations[2];
    size_t sizes[2];
} dynamic_tables;

awc_image awc_plugin_image;

static redirection redirections[MAX_REDIRECTIONS];
static size_t redirection_count;
static struct hsearch_data hooks_by_name;
static bool is_expected;

static void index_hooks(void)
{
    const awc_hook *const tables[] = {
        awc_access_hooks,     awc_atomic_hooks,      awc_callback_hooks, awc_cxx_hooks,
        awc_descriptor_hooks, awc_heap_hooks,        awc_key_hooks,      awc_lock_hooks,
        awc_process_hooks,    awc_system_call_hooks, awc_thread_hooks,   awc_time_hooks};
    if (!hcreate_r(MAX_HOOKS, &hooks_by_name))
        abort();
    ENTRY *added = NULL;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        for (const awc_hook *hook = tables[i]; hook->name; hook++)
            hsearch_r((ENTRY){(char *)hook->name, (void *)hook}, ENTER, &added, &hooks_by_name);
}

static const awc_hook *find_hook(const char *name)
{
    ENTRY *found = NULL;
    hsearch_r((ENTRY){(char *)name}, FIND, &found, &hooks_by_name);
    return found ? found->data : NULL;
}

static void note_plugins_import(const char *name)
{
    awc_image *image = &awc_plugin_image;
    image->instrumented |= strcmp(name, "__tsan_init") == 0;
    image->hides_weak_swaps &= strcmp(name, "awc_swap_ends") != 0;
    image->has_fences |= strcmp(name, "__tsan_atomic_thread_fence") == 0;
    image->has_raw_system_calls |= strcmp(name, "syscall") == 0;
}

static void redirect_in_schedules(awc_function *slot, awc_function hook)
{
    if (!hook || redirection_count == MAX_REDIRECTIONS)
        awc_plugin_image.unhooked = "it has too many imports";
    else
        redirections[redirection_count++] = (redirection){slot, *slot, hook};
}

static bool is_function(const Elf64_Sym *symbol, const awc_module *provider, uintptr_t address)
{
    unsigned type = ELF64_ST_TYPE(symbol->st_info);
    return type != STT_OBJECT &&
           (!provider || (address >= provider->code && address < provider->code_end));
}

static void take_import(const awc_module *module, const Elf64_Sym *symbol, const char *name,
                        awc_function *slot)
{
    const awc_module *provider = awc_module_at((uintptr_t)*slot);
    bool by_plugin = module->kind == AWC_CODE_PLUGIN;
    if (!*slot || (provider && provider->kind == AWC_CODE_PLUGIN))
        return;
    if (by_plugin)
        note_plugins_import(name);

    const awc_hook *hook = find_hook(name);
    if (hook) {
        awc_plugin_image.can_hold_resources |= hook->traits & AWC_HOOK_MAKES_RESOURCE;
        if (hook->traits & AWC_HOOK_STAYS)
            *slot = hook->function;
        else if (by_plugin || !(hook->traits & AWC_HOOK_IN_PLUGIN_ONLY))
            redirect_in_schedules(slot, hook->function);
    } else if ((by_plugin || !provider) && is_function(symbol, provider, (uintptr_t)*slot)) {
        /* What else a library calls is part of the one step that the plugin's call is. */
        awc_import_kind kind = awc_import_kind_of(name, provider);
        if (by_plugin ? kind != AWC_IMPORT_HARMLESS : kind == AWC_IMPORT_REFUSED)
            redirect_in_schedules(slot, awc_watch_calls(name, kind, *slot));
    }
}

static void take_relocation(const awc_module *module, const dynamic_tables *tables,
                            const Elf64_Rela *relocation)
{
    const Elf64_Sym *symbol = &tables->symbols[ELF64_R_SYM(relocation->r_info)];
    unsigned type = ELF64_R_TYPE(relocation->r_info);
    bool is_call = type == RELOCATION(JUMP_SLOT, JUMP_SLOT);
    bool is_address = type == RELOCATION(GLOB_DAT, GLOB_DAT) || type == RELOCATION(64, ABS64);
    if (symbol->st_name && (is_call || is_address) && relocation->r_addend == 0)
        take_import(module, symbol, tables->names + symbol->st_name,
                    (awc_function *)(module->base + relocation->r_offset));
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

static void take_module(const awc_module *module)
{
    if (module->kind == AWC_CODE_PLUGIN) {
        awc_plugin_image.base = module->base;
        awc_plugin_image.end = module->end;
    }
    awc_plugin_image.has_libraries |= module->kind == AWC_CODE_LIBRARY;
    awc_plugin_image.has_cxx_runtime |= module->kind == AWC_CODE_CXX_RUNTIME;
    dynamic_tables tables = read_dynamic_section(module->dynamic);
    for (int table = 0; table < 2 && tables.symbols && tables.names; table++)
        for (size_t i = 0;
             tables.relocations[table] && i < tables.sizes[table] / sizeof(Elf64_Rela); i++)
            take_relocation(module, &tables, &tables.relocations[table][i]);
}

static void take_new_modules(void)
{
    unsigned first = awc_module_count;
    if (!awc_modules_discover())
        awc_plugin_image.unhooked = "its imports cannot be redirected";
    if (first && awc_module_count > first) {
        awc_plugin_image.unhooked = "it loads a library while it runs";
        return;
    }
    for (unsigned i = first; i < awc_module_count; i++)
        take_module(&awc_modules[i]);
}

/* Every shared object calls this hook of gprof's, if the program has it, before its constructors.
 * By then the loader has relocated all that it loads together. */
__attribute__((visibility("default"))) void awc_module_starts(void) __asm__("__gmon_start__");

void awc_module_starts(void)
{
    if (is_expected)
        take_new_modules();
}

void awc_image_expect(const char *path)
{
    index_hooks();
    awc_modules_expect(path);
    awc_plugin_image.hides_weak_swaps = true;
    awc_hold_back_new_threads(true);
    is_expected = true;
}

void awc_image_loaded(void)
{
    take_new_modules();
    awc_hold_back_new_threads(false);
}

void awc_image_redirect(bool to_hooks)
{
    /* A slot may be a variable that the plugin has set to something else. */
    for (redirection *entry = redirections; entry < redirections + redirection_count; entry++)
        if (*entry->slot == (to_hooks ? entry->real : entry->hook))
            *entry->slot = to_hooks ? entry->hook : entry->real;
}
