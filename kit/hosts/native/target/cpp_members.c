#include "hosts/native/target/cpp_members.h"

#include <dwarf.h>
#include <fnmatch.h>

static const struct member {
    const char *name, *pattern;
    bool is_promises;
} members[] = {
    {"Start", "initial_suspend", true},
    {"SetResult", "return_@(value|void)?(<*)", true},
    {"SetException", "unhandled_exception", true},
    {"final_suspend", "final_suspend", true},
    {"IsCompleted", "await_ready"},
    {"OnCompleted", "await_suspend?(<*)"},
    {"UnsafeOnCompleted", "await_suspend?(<*)"},
    {"GetResult", "await_resume"},
    {"assignment", "operator="},
    {"destructor", "~*"},
};

static bool is_class(Dwarf_Die *die)
{
    return dwarf_tag(die) == DW_TAG_class_type || dwarf_tag(die) == DW_TAG_structure_type;
}

static bool is_named(Dwarf_Die *die, const char *pattern)
{
    const char *name = dwarf_diename(die);
    return name && fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

/* Follows a typedef or a base to its class. */
static bool class_of(Dwarf_Die *die, Dwarf_Die *found)
{
    Dwarf_Attribute attribute;
    *found = *die;
    while (!is_class(found))
        if (!dwarf_formref_die(dwarf_attr(found, DW_AT_type, &attribute), found))
            return false;
    return true;
}

#define EACH_CHILD(child, parent)                                                                  \
    for (int end_##child = dwarf_child(parent, &(child)); !end_##child;                            \
         end_##child = dwarf_siblingof(&(child), &(child)))

/* `path` is the names of the namespaces, and then a pattern for the class. */
static bool find_class(Dwarf_Die *scope, char **path, Dwarf_Die *found)
{
    Dwarf_Die child;
    EACH_CHILD(child, scope)
    {
        bool is_namespace = dwarf_tag(&child) == DW_TAG_namespace;
        if (!path[1] && is_class(&child) && is_named(&child, *path) &&
            !dwarf_hasattr(&child, DW_AT_declaration)) {
            *found = child;
            return true;
        }
        /* An inline or unnamed namespace is not part of the name. */
        if (is_namespace && find_class(&child, path + (path[1] && is_named(&child, *path)), found))
            return true;
    }
    return false;
}

static awc_source_line line_of(Dwarf_Die *die)
{
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    awc_source_line at = {dwarf_decl_file(die)};
    if (dwarf_decl_line(die, &at.line) != 0 || !dwarf_diecu(die, &unit, NULL, NULL))
        return (awc_source_line){0};
    at.folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    return at;
}

typedef struct search {
    const char *pattern;
    awc_source_line line;
    bool is_ambiguous;
} search;

/* A task's awaiter is often a class inside it; a promise's own awaiters are of no interest. */
static void find_member(Dwarf_Die *owner, bool looks_inside, search *wanted)
{
    Dwarf_Die child, other;
    EACH_CHILD(child, owner)
    {
        if (dwarf_tag(&child) == DW_TAG_subprogram && is_named(&child, wanted->pattern) &&
            !dwarf_hasattr(&child, DW_AT_deleted) && !dwarf_hasattr(&child, DW_AT_artificial)) {
            awc_source_line line = line_of(&child);
            wanted->is_ambiguous |= wanted->line.file && wanted->line.line != line.line;
            wanted->line = line;
        } else if ((dwarf_tag(&child) == DW_TAG_inheritance ||
                    (looks_inside && is_class(&child) &&
                     !is_named(&child, "*@(promise|final)*"))) &&
                   class_of(&child, &other)) {
            find_member(&other, looks_inside, wanted);
        }
    }
}

static bool find_promise(Dwarf_Die *task, Dwarf_Die *promise)
{
    Dwarf_Die child;
    EACH_CHILD(child, task)
    if (is_named(&child, "promise_type"))
        return class_of(&child, promise);
    return false;
}

void awc_find_cpp_members(Dwfl_Module *module, const char *subject, awc_member_found_fn *found,
                          void *data)
{
    g_autofree char *pattern =
        g_strdup_printf("%.*s?(<%s*)", (int)strcspn(subject, "<"), subject,
                        g_str_has_suffix(subject, "<void>") ? "void" : "[!v]");
    g_auto(GStrv) path = g_strsplit(pattern + strspn(pattern, ":"), "::", -1);
    Dwarf_Addr bias = 0;
    Dwarf_Die task, promise, *unit = NULL;
    while ((unit = dwfl_module_nextcu(module, unit, &bias)) && !find_class(unit, path, &task)) {
    }
    if (!unit || !line_of(&task).file)
        return;
    found("", line_of(&task), data);
    bool has_promise = find_promise(&task, &promise);
    for (const struct member *each = members; each < members + G_N_ELEMENTS(members); each++) {
        search wanted = {each->pattern};
        if (!each->is_promises || has_promise)
            find_member(each->is_promises ? &promise : &task,
                        g_str_has_prefix(each->pattern, "await_"), &wanted);
        if (wanted.line.file && !wanted.is_ambiguous)
            found(each->name, wanted.line, data);
    }
}
