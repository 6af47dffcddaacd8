/* libdw's own look-ups need .debug_aranges, which clang leaves out, and neither enter a namespace
 * nor leave an inlined function by its caller. */
#include "hosts/native/target/scopes.h"

#include <dwarf.h>

enum {
    MAX_MAPPED_BYTES = 1 << 30
};

struct awc_scopes {
    Dwfl_Module *module;
    GArray *functions; /* the Dwarf_Die of each that has code */
};

static void collect_functions(Dwarf_Die *parent, GArray *functions)
{
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_subprogram &&
            (dwarf_hasattr(&child, DW_AT_low_pc) || dwarf_hasattr(&child, DW_AT_ranges)))
            g_array_append_val(functions, child);
        /* gcc puts a lambda inside the function that has it. */
        collect_functions(&child, functions);
    }
}

awc_scopes *awc_scopes_new(Dwfl_Module *module)
{
    awc_scopes *scopes = g_new(awc_scopes, 1);
    scopes->module = module;
    scopes->functions = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
    Dwarf_Addr bias = 0;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));)
        collect_functions(unit, scopes->functions);
    return scopes;
}

void awc_scopes_free(awc_scopes *scopes)
{
    g_array_unref(scopes->functions);
    g_free(scopes);
}

static bool is_cxx(Dwarf_Die *unit)
{
    int language = dwarf_srclang(unit);
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
           language == DW_LANG_C_plus_plus_14;
}

/* A C++ library that is installed with the system's is often all headers, and is what is checked.
 */
static awc_owner owner_of(Dwarf_Die *unit, const char *file)
{
    if (!file || (strstr(file, "/include/") && strstr(file, "/c++/")))
        return AWC_OWNER_SYSTEM;
    if (g_str_has_suffix(file, "awaitcheck/plugin.h") || strstr(file, "awaitcheck/coroutine"))
        return AWC_OWNER_KIT;
    if (g_str_has_prefix(file, "/usr/include/") && (!is_cxx(unit) || strstr(file, "/bits/")))
        return AWC_OWNER_SYSTEM;
    return AWC_OWNER_USER;
}

/* Adds the inlined calls that lead from `scope` to the offset, the outermost first. */
static void follow_inlining(Dwarf_Die *scope, uint64_t offset, GArray *calls)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, offset) != 1)
            continue;
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine)
            g_array_append_val(calls, child);
        follow_inlining(&child, offset, calls);
        return;
    }
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static bool find_in(Dwarf_Die *function, uint64_t offset, awc_source_line *found)
{
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    Dwarf_Line *row =
        dwarf_diecu(function, &unit, NULL, NULL) ? dwarf_getsrc_die(&unit, offset) : NULL;
    Dwarf_Attribute attribute;
    awc_source_line at = {dwarf_linesrc(row, NULL, NULL)};
    if (!at.file || dwarf_lineno(row, &at.line) != 0 || dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return false;
    at.folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));

    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
    g_array_append_vals(calls, function, 1);
    follow_inlining(function, offset, calls);
    for (guint i = calls->len; i-- > 0;) {
        Dwarf_Die *scope = &g_array_index(calls, Dwarf_Die, i);
        at.function = dwarf_diename(scope);
        at.owner = owner_of(&unit, at.file);
        if (i + 1 == calls->len || at.owner < found->owner)
            *found = at;
        at.file = dwarf_filesrc(files, number_of(scope, DW_AT_call_file), NULL, NULL);
        at.line = (int)number_of(scope, DW_AT_call_line);
    }
    return true;
}

Dwarf_Die *awc_scopes_function_at(awc_scopes *scopes, uint64_t offset)
{
    for (guint i = 0; offset && i < scopes->functions->len; i++) {
        Dwarf_Die *function = &g_array_index(scopes->functions, Dwarf_Die, i);
        if (dwarf_haspc(function, offset) == 1)
            return function;
    }
    return NULL;
}

bool awc_scopes_find(awc_scopes *scopes, uint64_t offset, awc_source_line *found)
{
    Dwarf_Die *function = awc_scopes_function_at(scopes, offset);
    return function && find_in(function, offset, found);
}

bool awc_scopes_find_function(awc_scopes *scopes, uint64_t offset, awc_source_line *found)
{
    Dwarf_Die *function = awc_scopes_function_at(scopes, offset);
    if (!function || !find_in(function, offset, found))
        return false;
    /* libdw has no name for file 0, which clang uses for the one that it compiles. */
    Dwarf_Die unit;
    const char *file = dwarf_decl_file(function);
    found->file = file ? file : dwarf_diename(dwarf_diecu(function, &unit, NULL, NULL));
    return found->file && dwarf_decl_line(function, &found->line) == 0;
}

static void mark(GByteArray *bits, Dwarf_Die *scope, bool is_standard)
{
    Dwarf_Addr base = 0, begin = 0, end = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(scope, next, &base, &begin, &end)) > 0;) {
        /* The linker has dropped a function that begins at 0. */
        for (Dwarf_Addr at = begin; begin && at < end && end < MAX_MAPPED_BYTES; at++) {
            while (bits->len <= at / 8)
                g_byte_array_append(bits, (const guint8[]){0}, 1);
            bits->data[at / 8] &= (guint8) ~(1U << at % 8);
            bits->data[at / 8] |= (guint8)(is_standard << at % 8);
        }
    }
}

static void unmark_inlined_code(GByteArray *bits, Dwarf_Die *unit, Dwarf_Die *scope)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine &&
            owner_of(unit, dwarf_decl_file(&child)) == AWC_OWNER_USER)
            mark(bits, &child, false);
        else
            unmark_inlined_code(bits, unit, &child);
    }
}

/* Of the kit's code, that is its results' members, and what clang makes to destroy a frame. */
static bool only_serves_its_caller(awc_scopes *scopes, Dwarf_Die *unit, Dwarf_Die *function)
{
    const char *file = dwarf_decl_file(function);
    Dwarf_Addr begin = 0;
    if (!file || !is_cxx(unit) || owner_of(unit, file) != AWC_OWNER_KIT)
        return file && is_cxx(unit) && owner_of(unit, file) == AWC_OWNER_SYSTEM;
    if (g_str_has_suffix(file, "/outcomes.hpp"))
        return true;
    const char *symbol =
        dwarf_lowpc(function, &begin) == 0 ? dwfl_module_addrname(scopes->module, begin) : NULL;
    return symbol && g_str_has_suffix(symbol, ".destroy");
}

GByteArray *awc_scopes_map_standard_code(awc_scopes *scopes)
{
    GByteArray *bits = g_byte_array_new();
    for (guint i = 0; i < scopes->functions->len; i++) {
        Dwarf_Die *function = &g_array_index(scopes->functions, Dwarf_Die, i);
        Dwarf_Die unit;
        if (dwarf_diecu(function, &unit, NULL, NULL) &&
            only_serves_its_caller(scopes, &unit, function)) {
            mark(bits, function, true);
            unmark_inlined_code(bits, &unit, function);
        }
    }
    return bits;
}
