#include "hosts/native/target/symbols.h"

#include "hosts/native/target/cpp_members.h"
#include "hosts/native/target/demangle.h"
#include "system/paths.h"

#include <inttypes.h>

struct awc_symbols {
    Dwfl *session;
    Dwfl_Module *module;
    awc_scopes *scopes; /* or NULL */
};

/* The standard search would ask the servers in DEBUGINFOD_URLS. */
static int find_no_separate_file(Dwfl_Module *module, void **data, const char *name,
                                 Dwarf_Addr base, const char *file, const char *link,
                                 GElf_Word checksum, char **found)
{
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
        (void)found;
    return -1;
}

awc_symbols *awc_symbols_open(const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_separate_file};
    awc_symbols *symbols = g_new0(awc_symbols, 1);
    symbols->session = dwfl_begin(&callbacks);
    symbols->module = dwfl_report_elf(symbols->session, "plugin", path, -1, 0, true);
    dwfl_report_end(symbols->session, NULL, NULL);
    return symbols;
}

void awc_symbols_free(awc_symbols *symbols)
{
    g_clear_pointer(&symbols->scopes, awc_scopes_free);
    dwfl_end(symbols->session);
    g_free(symbols);
}

/* The index takes a pass over all the debug information, so it is made only when it is needed. */
static awc_scopes *scopes_of(awc_symbols *symbols)
{
    if (!symbols->scopes)
        symbols->scopes = awc_scopes_new(symbols->module);
    return symbols->scopes;
}

GByteArray *awc_symbols_map_standard_code(awc_symbols *symbols)
{
    return awc_scopes_map_standard_code(scopes_of(symbols));
}

awc_owner awc_symbols_owner(awc_symbols *symbols, uint64_t offset)
{
    awc_source_line found;
    return awc_scopes_find(scopes_of(symbols), offset, &found) ? found.owner : AWC_OWNER_SYSTEM;
}

static void set_line(awc_location *location, awc_source_line found)
{
    g_autofree char *path = g_canonicalize_filename(
        found.file, found.folder && g_path_is_absolute(found.folder) ? found.folder : NULL);
    g_autofree char *nearby = awc_path_from_here(path);
    g_strlcpy(location->file, nearby, sizeof location->file);
    location->line = found.line;
}

void awc_symbols_locate(awc_symbols *symbols, awc_location *location)
{
    awc_source_line found;
    if (!location->address || !awc_scopes_find(scopes_of(symbols), location->address, &found))
        return;
    g_strlcpy(location->function, found.function ? found.function : "", sizeof location->function);
    set_line(location, found);
}

void awc_symbols_locate_function(awc_symbols *symbols, awc_location *location)
{
    awc_source_line found;
    if (awc_scopes_find_function(scopes_of(symbols), location->address, &found))
        set_line(location, found);
}

static void place_cpp_member(const char *member, awc_source_line line, void *description)
{
    awc_description *about = description;
    awc_location *place = *member ? about->members : &about->location;
    while (*member && *place->function)
        place++;
    g_strlcpy(place->function, member, sizeof place->function);
    set_line(place, line);
}

void awc_symbols_locate_cpp_type(awc_symbols *symbols, awc_description *about)
{
    const awc_cpp_subject subject = {
        about->name, awc_scopes_function_at(scopes_of(symbols), about->members[0].address),
        awc_scopes_function_at(scopes_of(symbols), about->members[1].address)};
    memset(about->members, 0, sizeof about->members);
    awc_find_cpp_members(symbols->module, subject, place_cpp_member, about);
}

char *awc_symbols_line(awc_symbols *symbols, uint64_t offset)
{
    awc_location location = {.address = offset};
    awc_symbols_locate(symbols, &location);
    if (!location.file[0])
        return g_strdup_printf("offset %#" PRIx64, offset);
    g_autofree char *name = g_path_get_basename(location.file);
    return location.line ? g_strdup_printf("%s:%d", name, location.line) : g_steal_pointer(&name);
}

const char *awc_symbols_function(awc_symbols *symbols, uint64_t offset)
{
    awc_source_line found = {0};
    awc_scopes_find(scopes_of(symbols), offset, &found);
    const char *name =
        found.function ? found.function : dwfl_module_addrname(symbols->module, offset);
    return name ? awc_demangle(name) : "a function";
}

static char *symbol_at(awc_symbols *symbols, uint64_t offset)
{
    GElf_Off within = 0;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(symbols->module, offset, &within, &symbol, NULL, NULL, NULL);
    if (!name)
        return g_strdup_printf("plugin+%#" PRIx64, offset);
    name = awc_demangle(name);
    return within ? g_strdup_printf("%s+%" PRIu64, name, within) : g_strdup(name);
}

static gboolean expand_match(const GMatchInfo *match, GString *result, void *symbols)
{
    g_autofree char *kind = g_match_info_fetch(match, 1);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    uint64_t offset = g_ascii_strtoull(digits, NULL, 16);
    g_autofree char *text = *kind ? symbol_at(symbols, offset) : awc_symbols_line(symbols, offset);
    g_string_append(result, text);
    return FALSE;
}

void awc_symbols_expand(awc_symbols *symbols, char *text, size_t size)
{
    g_autoptr(GRegex) pattern = g_regex_new("\\{(&?)0x([0-9a-f]+)\\}", G_REGEX_RAW, 0, NULL);
    g_autofree char *expanded =
        g_regex_replace_eval(pattern, text, -1, 0, 0, expand_match, symbols, NULL);
    if (expanded)
        g_strlcpy(text, expanded, size);
}

#define GCC_CONSTRUCTOR "_sub_I_00099"

bool awc_symbols_have_gcc_instrumentation(awc_symbols *symbols)
{
    for (int i = dwfl_module_getsymtab(symbols->module); i-- > 0;) {
        const char *name = dwfl_module_getsym(symbols->module, i, &(GElf_Sym){0}, NULL);
        if (name && strstr(name, GCC_CONSTRUCTOR))
            return true;
    }
    return false;
}

static bool is_toolchain_file(const char *name)
{
    return g_regex_match_simple(
        "^$|^(crt([1in]|begin|end|stuff|fastmath|prec)|libgcc2)\\.[cS]$|\\.oS?$", name, G_REGEX_RAW,
        0);
}

/* The symbol table lists each file, followed by its local symbols. Both compilers give every
 * instrumented file a constructor. */
char *awc_symbols_find_uninstrumented(awc_symbols *symbols)
{
    const char *suspect = NULL;
    bool has_files = false;
    int count = dwfl_module_getsymtab(symbols->module);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        const char *name = dwfl_module_getsym(symbols->module, i, &symbol, NULL);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FILE) {
            has_files = true;
            if (suspect)
                break;
            suspect = is_toolchain_file(name) ? NULL : name;
        } else if (name &&
                   (g_str_has_prefix(name, "tsan.module_ctor") || strstr(name, GCC_CONSTRUCTOR))) {
            suspect = NULL;
        }
    }
    if (!has_files)
        return g_strdup("it is stripped, so nothing shows that all of it is instrumented");
    return suspect ? g_strdup_printf("%s was not compiled with -fsanitize=thread", suspect) : NULL;
}

bool awc_symbols_have_dwarf5(awc_symbols *symbols)
{
    Dwarf_Addr bias = 0;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(symbols->module, unit, &bias));) {
        Dwarf_Half version = 0;
        if (dwarf_cu_info(unit->cu, &version, NULL, NULL, NULL, NULL, NULL, NULL) == 0 &&
            version >= 5)
            return true;
    }
    return false;
}
