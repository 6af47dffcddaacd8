#include "run/inventory.h"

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

static void list_subjects(awc_open_target *open, const awc_launch *launch)
{
    /* It runs no case, so the first subject can have it. */
    open->spare_worker = awc_worker_new(launch);
    awc_target_facts *facts = open->facts;
    for (;;) {
        const awc_description *about =
            awc_worker_describe(open->spare_worker, facts->subjects->len);
        if (about->error[0]) {
            g_set_error(&facts->error, AWC_ERROR, AWC_ERROR_INPUT, "%s: %s", facts->name,
                        about->error);
            g_ptr_array_set_size(facts->subjects, 0);
        }
        if (about->error[0] || facts->subjects->len >= about->subject_count)
            return;
        awc_target_facts_add(facts, open->target->host, about);
    }
}

awc_open_target *awc_inventory_open(const char *name, const awc_target_options *options)
{
    awc_open_target *open = g_new0(awc_open_target, 1);
    open->facts = awc_target_facts_new(name);
    open->target = awc_target_open(name, options, &open->facts->error);
    const awc_launch *launch =
        open->target ? awc_inventory_launch(open, AWC_CHECKER_RULES, &open->facts->error) : NULL;
    if (launch)
        list_subjects(open, launch);
    return open;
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
