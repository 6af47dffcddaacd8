#include "hosts/native/target/cpp_members.h"

#include <dwarf.h>
#include <fnmatch.h>

typedef enum owner {
    TASK,
    AWAITER,
    PROMISE,
} owner;

static const struct member {
    const char *name;
    owner owner;
    const char *pattern;
} members[] = {
    {"Start", PROMISE, "initial_suspend"},
    {"AwaitOnCompleted", PROMISE, "await_transform?(<*)"},
    {"AwaitUnsafeOnCompleted", PROMISE, "await_transform?(<*)"},
    {"SetResult", PROMISE, "return_@(value|void)?(<*)"},
    {"SetException", PROMISE, "unhandled_exception"},
    {"final_suspend", PROMISE, "final_suspend"},
    {"IsCompleted", AWAITER, "await_ready"},
    {"OnCompleted", AWAITER, "await_suspend?(<*)"},
    {"UnsafeOnCompleted", AWAITER, "await_suspend?(<*)"},
    {"GetResult", AWAITER, "await_resume"},
    {"Assign", TASK, "operator="},
    {"Drop", TASK, "~*"},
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

/* Follows a typedef, a reference or a base to its class. */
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

/* `path` is the names of the namespaces, and then a pattern for the class.
 */
static bool find_class(Dwarf_Die *scope, char **path, Dwarf_Die *found)
{
    Dwarf_Die child;
    EACH_CHILD (child, scope) {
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

static bool is_written(Dwarf_Die *die, const char *pattern)
{
    return dwarf_tag(die) == DW_TAG_subprogram && is_named(die, pattern) &&
           !dwarf_hasattr(die, DW_AT_deleted) && !dwarf_hasattr(die, DW_AT_artificial);
}

/* The class's own member comes before an inherited one, and of several overloads the last, which
 * is usually that for an rvalue. */
static bool find_member(Dwarf_Die *class, const char *pattern, Dwarf_Die *found)
{
    Dwarf_Die child, base;
    bool has_own = false;
    EACH_CHILD (child, class) {
        if (is_written(&child, pattern)) {
            *found = child;
            has_own = true;
        }
    }
    EACH_CHILD (child, class) {
        if (!has_own && dwarf_tag(&child) == DW_TAG_inheritance && class_of(&child, &base) &&
            find_member(&base, pattern, found))
            return true;
    }
    return has_own;
}

/* The constructor whose parameter is of this kind of reference. */
static bool find_constructor(Dwarf_Die *task, int reference, Dwarf_Die *found)
{
    const char *class = dwarf_diename(task);
    g_autofree char *name = g_strndup(class, strcspn(class, "<"));
    Dwarf_Die child, parameter, type;
    Dwarf_Attribute attribute;
    EACH_CHILD (child, task) {
        if (!is_written(&child, name))
            continue;
        *found = child;
        EACH_CHILD (parameter, &child) {
            if (dwarf_formref_die(dwarf_attr(&parameter, DW_AT_type, &attribute), &type) &&
                dwarf_tag(&type) == reference)
                return true;
        }
    }
    return false;
}

/* The class that a name in `scope` stands for. */
static bool find_type(Dwarf_Die *scope, const char *name, Dwarf_Die *found)
{
    Dwarf_Die child;
    EACH_CHILD (child, scope) {
        if (is_named(&child, name))
            return class_of(&child, found);
    }
    return false;
}

/* An entry lies between its parent and that parent's next sibling. */
static bool find_parent(Dwarf_Die *die, Dwarf_Die *parent)
{
    Dwarf_Die child, next;
    bool goes_on = dwarf_diecu(die, &next, NULL, NULL);
    while (goes_on && next.addr != die->addr) {
        *parent = next;
        EACH_CHILD (child, parent) {
            if (dwarf_dieoffset(&child) <= dwarf_dieoffset(die))
                next = child;
        }
        goes_on = next.addr != parent->addr;
    }
    return goes_on;
}

/* The same in the class of a member function, whose definition may stand outside it. */
static bool find_type_beside(Dwarf_Die *function, const char *name, Dwarf_Die *found)
{
    if (!function)
        return false;
    Dwarf_Die declaration = *function, class;
    Dwarf_Attribute attribute;
    dwarf_formref_die(dwarf_attr_integrate(function, DW_AT_specification, &attribute),
                      &declaration);
    return find_parent(&declaration, &class) && find_type(&class, name, found);
}

/* For a type that does not fit, so that the kit has no code that uses it. */
static bool find_by_name(Dwfl_Module *module, const char *subject, Dwarf_Die *task)
{
    g_autofree char *pattern = g_strdup_printf("%.*s?(<*)", (int)strcspn(subject, "<"), subject);
    g_auto(GStrv) path = g_strsplit(pattern + strspn(pattern, ":"), "::", -1);
    Dwarf_Addr bias = 0;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
        if (find_class(unit, path, task))
            return true;
    }
    return false;
}

static void report(const char *name, Dwarf_Die *die, awc_member_found_fn *found, void *data)
{
    if (line_of(die).file)
        found(name, line_of(die), data);
}

void awc_find_cpp_members(Dwfl_Module *module, awc_cpp_subject subject, awc_member_found_fn *found,
                          void *data)
{
    Dwarf_Die owners[PROMISE + 1], scope, member, *task = &owners[TASK];
    if (!find_type_beside(subject.task_user, "task", task) &&
        !find_by_name(module, subject.name, task))
        return;
    report("", task, found, data);
    if (!find_type_beside(subject.awaiter_user, "awaiter", &owners[AWAITER]))
        owners[AWAITER] = *task;
    bool has_promise = find_type(task, "promise_type", &owners[PROMISE]);
    for (const struct member *each = members; each < members + G_N_ELEMENTS(members); each++) {
        if ((each->owner != PROMISE || has_promise) &&
            find_member(&owners[each->owner], each->pattern, &member))
            report(each->name, &member, found, data);
    }
    if (find_constructor(task, DW_TAG_rvalue_reference_type, &member))
        report("Move", &member, found, data);
    if (find_constructor(task, DW_TAG_reference_type, &member))
        report("Copy", &member, found, data);
    if ((find_type_beside(subject.task_user, "Traits", &scope) &&
         find_member(&scope, "wait?(<*)", &member)) ||
        (find_parent(task, &scope) && find_member(&scope, "sync_wait?(<*)", &member)))
        report("sync_wait", &member, found, data);
}
