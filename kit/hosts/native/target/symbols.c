#include "hosts/native/target/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <inttypes.h>

struct awc_symbols {
    Dwfl *session;
    Dwfl_Module *module;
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
    dwfl_end(symbols->session);
    g_free(symbols);
}

/* libdw's own look-up needs .debug_aranges, which clang leaves out. */
static Dwarf_Die *unit_at(awc_symbols *symbols, uint64_t offset)
{
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = NULL;
    while ((unit = dwfl_module_nextcu(symbols->module, unit, &bias)) &&
           dwarf_haspc(unit, offset) != 1) {
    }
    return unit;
}

static bool is_kit_header(const char *file)
{
    return file && (g_str_has_suffix(file, "awaitcheck/plugin.h") ||
                    g_str_has_prefix(file, "/usr/include/"));
}

/* Code that was inlined from a header of the kit or the system is shown where it was called. */
static void step_out_of_headers(Dwarf_Die *unit, uint64_t offset, const char **file, int *line)
{
    Dwarf_Files *files = NULL;
    Dwarf_Die *scopes = NULL;
    int count = is_kit_header(*file) ? dwarf_getscopes(unit, offset, &scopes) : 0;
    for (int i = 0; i < count && is_kit_header(*file); i++) {
        Dwarf_Attribute attribute;
        Dwarf_Word index = 0, number = 0;
        if (dwarf_formudata(dwarf_attr(&scopes[i], DW_AT_call_file, &attribute), &index) == 0 &&
            dwarf_formudata(dwarf_attr(&scopes[i], DW_AT_call_line, &attribute), &number) == 0 &&
            dwarf_getsrcfiles(unit, &files, NULL) == 0) {
            *file = dwarf_filesrc(files, index, NULL, NULL);
            *line = (int)number;
        }
    }
    free(scopes);
}

/* The innermost one, so that inlining makes no difference. */
static void name_function(Dwarf_Die *unit, awc_location *location)
{
    Dwarf_Die *scopes = NULL;
    int count = dwarf_getscopes(unit, location->address, &scopes);
    const char *name = NULL;
    for (int i = 0; i < count && !name; i++)
        name = dwarf_diename(&scopes[i]);
    g_strlcpy(location->function, name ? name : "", sizeof location->function);
    free(scopes);
}

void awc_symbols_locate(awc_symbols *symbols, awc_location *location)
{
    Dwarf_Die *unit = location->address ? unit_at(symbols, location->address) : NULL;
    Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, location->address) : NULL;
    const char *file = row ? dwarf_linesrc(row, NULL, NULL) : NULL;
    int line = 0;
    if (!file || dwarf_lineno(row, &line) != 0)
        return;
    step_out_of_headers(unit, location->address, &file, &line);
    name_function(unit, location);
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    g_autofree char *path = g_canonicalize_filename(
        file ? file : "", folder && g_path_is_absolute(folder) ? folder : NULL);
    g_autofree char *here = g_get_current_dir();
    size_t length = strlen(here);
    bool is_below = strncmp(path, here, length) == 0 && path[length] == '/';
    g_strlcpy(location->file, is_below ? path + length + 1 : path, sizeof location->file);
    location->line = line;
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
    Dwarf_Die *unit = unit_at(symbols, offset);
    Dwarf_Die *scopes = NULL;
    int count = unit ? dwarf_getscopes(unit, offset, &scopes) : 0;
    const char *name = NULL;
    for (int i = 0; i < count && !name; i++)
        if (dwarf_tag(&scopes[i]) == DW_TAG_subprogram ||
            dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine)
            name = dwarf_diename(&scopes[i]);
    free(scopes);
    name = name ? name : dwfl_module_addrname(symbols->module, offset);
    return name ? name : "a function";
}

static char *symbol_at(awc_symbols *symbols, uint64_t offset)
{
    GElf_Off within = 0;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(symbols->module, offset, &within, &symbol, NULL, NULL, NULL);
    if (!name)
        return g_strdup_printf("plugin+%#" PRIx64, offset);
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
            bool is_users = *name && !g_str_has_prefix(name, "crt") &&
                            !g_str_has_prefix(name, "libgcc") && !g_str_has_suffix(name, ".o") &&
                            !g_str_has_suffix(name, ".oS");
            suspect = is_users ? name : NULL;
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
