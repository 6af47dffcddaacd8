#include "run/inventory.h"

#include "system/shell.h"

const awc_launch *awc_inventory_launch(awc_open_target *open, awc_checker checker, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker =
        g_mutex_locker_new(&open->checkers[checker].lock);
    awc_launch **launch = &open->checkers[checker].launch;
    GError **failure = &open->checkers[checker].error;
    if (!*launch && !*failure)
        *launch = open->target->launch(open->target, checker, failure);
    if (!*launch)
        g_propagate_error(error, g_error_copy(*failure));
    return *launch;
}

awc_worker *awc_inventory_worker(awc_open_target *open, awc_checker checker, GError **error)
{
    const awc_launch *launch = awc_inventory_launch(open, checker, error);
    if (!launch)
        return NULL;
    awc_worker *spare =
        checker == AWC_CHECKER_RULES ? atomic_exchange(&open->spare_worker, NULL) : NULL;
    return spare ? spare : awc_worker_new(launch);
}

static void list_subjects(awc_open_target *open, const awc_launch *launch, awc_subject_kind kind)
{
    /* It runs no case, so the first subject can have it. */
    awc_worker *worker = awc_worker_new(launch);
    open->spare_worker = worker;
    awc_target_facts *facts = open->facts;
    for (uint32_t index = 0;; index++) {
        const awc_description *about = awc_worker_describe(worker, index);
        if (about->error[0]) {
            g_set_error(&facts->error, AWC_ERROR, AWC_ERROR_INPUT, "%s: %s", facts->name,
                        about->error);
            g_ptr_array_set_size(facts->subjects, 0);
        }
        if (about->error[0] || index >= about->subject_count)
            return;
        if (awc_kind_of(about->role) == kind)
            awc_target_facts_add(facts, open->target->host, about)->index = index;
    }
}

static void append_option(GString *words, const char *option, char **values)
{
    for (; values && *values; values++) {
        g_autofree char *value = awc_shell_path(*values);
        g_string_append_printf(words, " %s %s", option, value);
    }
}

static char *operands_of(const awc_target *target, const awc_build_options *build)
{
    g_autofree char *first = awc_shell_path(target->name);
    GString *words = g_string_new(first);
    for (size_t i = 1; target->files && target->files[i]; i++) {
        g_autofree char *file = awc_shell_path(target->files[i]);
        g_string_append_printf(words, " %s", file);
    }
    append_option(words, "--reference", build->references);
    append_option(words, "--define", build->defines);
    append_option(words, "--property", build->properties);
    return g_string_free(words, FALSE);
}

/* Of several source files, a subject's target is the one that declares it. */
static void find_own_file(const awc_target *target, awc_subject_facts *subject)
{
    for (char **file = target->files; file && *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, NULL);
        if (g_str_equal(path, subject->about.location.file))
            subject->target = *file;
    }
}

static awc_open_target *open_one(awc_target *target, const char *origin,
                                 const awc_target_options *options)
{
    awc_open_target *open = g_new0(awc_open_target, 1);
    open->target = target;
    awc_target_facts *facts = open->facts = awc_target_facts_new(target->name);
    if (!target->files) {
        g_free(facts->origin);
        facts->origin = g_utf8_make_valid(origin, -1);
    }
    facts->operands = operands_of(target, &options->build);
    facts->framework = target->framework ? g_utf8_make_valid(target->framework, -1) : NULL;
    if (target->obstacle) {
        facts->library = awc_in_framework(target->library, facts->framework);
        facts->obstacle = g_strdup(target->obstacle);
        return open;
    }
    const awc_launch *launch = awc_inventory_launch(open, AWC_CHECKER_RULES, &facts->error);
    if (launch)
        list_subjects(open, launch, options->kind);
    for (guint i = 0; i < facts->subjects->len; i++)
        find_own_file(target, facts->subjects->pdata[i]);
    return open;
}

void awc_inventory_open(const char *name, const awc_target_options *options, GPtrArray *opened)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    GError *error = NULL;
    if (!awc_targets_open(name, options, targets, &error)) {
        awc_open_target *failed = g_new0(awc_open_target, 1);
        failed->facts = awc_target_facts_new(name);
        failed->facts->error = error;
        g_ptr_array_add(opened, failed);
    }
    for (guint i = 0; i < targets->len; i++) {
        awc_open_target *open = open_one(targets->pdata[i], name, options);
        /* One is kept for the subject that goes first; more would only take up memory. */
        if (opened->len || open->facts->error)
            awc_worker_free(atomic_exchange(&open->spare_worker, NULL));
        g_ptr_array_add(opened, open);
    }
}

void awc_inventory_find_sources(const awc_open_target *open, awc_subject_facts *subject)
{
    const awc_target *target = open->target;
    bool has_failure = false;
    AWC_EACH_FACT (fact, subject)
        has_failure |= fact->conclusion == AWC_BROKEN;
    if (has_failure && target->find_members) {
        target->find_members(target, &subject->about);
        awc_description_make_safe(&subject->about);
    }
    if (!target->find_source)
        return;
    target->find_source(target, &subject->about.location);
    AWC_EACH_FACT (fact, subject) {
        if (fact->location)
            target->find_source(target, fact->location);
        for (guint i = 0; fact->trace && i < fact->trace->len; i++)
            target->find_source(target, &g_array_index(fact->trace, awc_event, i).location);
    }
    for (int i = 0; has_failure && i < AWC_MAX_MEMBERS; i++)
        target->find_source(target, &subject->about.members[i]);
}

void awc_inventory_close(awc_open_target *open)
{
    awc_worker_free(open->spare_worker);
    for (int checker = 0; checker < AWC_CHECKER_COUNT; checker++) {
        awc_launch_free(open->checkers[checker].launch);
        g_clear_error(&open->checkers[checker].error);
    }
    awc_target_facts_free(open->facts);
    if (open->target)
        open->target->free(open->target);
    g_free(open);
}
