/* The subject `combined`, which has the defects of the mutants that $DEFECTS names: it takes each
 * member that one of them replaces in the correct design. It is not there if they cannot be
 * combined. This file is linked last, so that all of them have been added. */
#include "job.h"

static design combined;

static void create(void *self)
{
    ((builder *)self)->design = &combined;
}

/* Without what every subject has its own of. False unless it is a whole task type with results. */
static bool find_design(const char *name, design *found)
{
    extern const awc_plugin awc_plugin_entry;
    for (const awc_task_type *const *type = awc_plugin_entry.types; *type; type++) {
        if (strcmp((*type)->name, name) != 0)
            continue;
        memcpy(found, *type, sizeof *found);
        found->table.name = "combined";
        found->table.create = create;
        return (*type)->create && found->table.task && !found->table.valueless;
    }
    return false;
}

/* False if an earlier mutant has replaced one of the same members. */
static bool add_defect(const design *correct, const design *mutant)
{
    for (size_t at = 0; at < sizeof(design); at += sizeof(void *)) {
        const char *usual = (const char *)correct + at, *changed = (const char *)mutant + at;
        char *member = (char *)&combined + at;
        if (memcmp(changed, usual, sizeof(void *)) == 0)
            continue;
        if (memcmp(member, usual, sizeof(void *)) != 0 &&
            memcmp(member, changed, sizeof(void *)) != 0)
            return false;
        memcpy(member, changed, sizeof(void *));
    }
    return true;
}

__attribute__((constructor)) static void combine(void)
{
    design correct, mutant;
    const char *defects = getenv("DEFECTS");
    if (!defects || !find_design("ordinary", &correct))
        return;
    combined = correct;
    char *names = strdup(defects), *rest = names;
    bool fits = true;
    for (const char *name; fits && (name = strsep(&rest, " "));)
        fits = find_design(name, &mutant) && add_defect(&correct, &mutant);
    free(names);
    if (fits)
        add_subject(&combined);
}
