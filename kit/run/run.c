#include "run/run.h"

#include "run/collect.h"
#include "run/process.h"
#include "system/shell.h"
#include "verdict/judge.h"
#include "verdict/selection.h"

#include <sched.h>

typedef struct job {
    awc_open_target *target;
    awc_subject_facts *subject;
} job;

typedef struct run {
    const awc_run_options *options;
    awc_target_options target_options;
    awc_token token;
    awc_policy policy;
    GPtrArray *targets; /* awc_open_target * */
    GPtrArray *facts;   /* of each target */
    GArray *jobs;
    atomic_uint next_job;
    awc_lookahead *lookahead;
    GMutex progress_lock;
    GSList *running;
    unsigned done;
} run;

static void clear_run(run *self)
{
    g_clear_pointer(&self->lookahead, awc_lookahead_free);
    g_clear_pointer(&self->jobs, g_array_unref);
    g_clear_pointer(&self->facts, g_ptr_array_unref);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run, clear_run)

static void report_progress(run *self, const char *activity)
{
    if (self->options->progress)
        self->options->progress(activity, self->done, self->jobs->len,
                                self->options->progress_data);
}

/* Shows the subject that has been running for longest, which is the one that a user waits for. */
static void note_subject(run *self, char *name, bool begins)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->progress_lock);
    self->running =
        begins ? g_slist_append(self->running, name) : g_slist_remove(self->running, name);
    self->done += !begins;
    if (self->done == self->jobs->len)
        awc_lookahead_end(self->lookahead);
    report_progress(self, self->running ? self->running->data : name);
}

/* A target that cannot be loaded ends the run only if none can. */
static bool open_targets(run *self, GError **error)
{
    for (char **name = self->options->targets; *name; name++) {
        report_progress(self, *name);
        awc_inventory_open(*name, &self->target_options, self->targets);
    }
    bool any_loaded = false;
    for (guint i = 0; i < self->targets->len; i++) {
        const awc_open_target *open = self->targets->pdata[i];
        g_ptr_array_add(self->facts, open->facts);
        any_loaded |= !open->facts->error;
    }
    if (!any_loaded)
        g_propagate_error(error, g_error_copy(((awc_target_facts *)self->facts->pdata[0])->error));
    return any_loaded;
}

static void list_jobs(run *self)
{
    awc_select_subjects(&self->policy, self->facts);
    for (guint i = 0; i < self->targets->len; i++) {
        job next = {self->targets->pdata[i]};
        for (guint s = 0; s < next.target->facts->subjects->len; s++) {
            next.subject = next.target->facts->subjects->pdata[s];
            if (next.subject->treatment == AWC_CHECKED)
                g_array_append_val(self->jobs, next);
        }
    }
}

static bool prepare(run *self, const awc_run_options *options, GError **error)
{
    self->options = options;
    self->target_options = (awc_target_options){options->cflags, options->targets, options->config};
    self->target_options.build = options->build;
    self->target_options.kind = options->kind;
    self->targets = g_ptr_array_new_with_free_func((GDestroyNotify)awc_inventory_close);
    self->facts = g_ptr_array_new();
    self->jobs = g_array_new(FALSE, FALSE, sizeof(job));
    self->policy = (awc_policy){
        .config = options->config,
        .strict = options->strict,
        .takes_baseline = options->takes_baseline,
        .checkers = options->checkers ? options->checkers : (1U << AWC_CHECKER_COUNT) - 1,
        .type_globs = options->type_globs,
        .shard = options->shard,
        .shard_count = options->shard_count,
        .replay = options->replay ? &self->token : NULL,
        .kind = options->kind,
        .extra_effort = MAX(options->effort, 1) - 1,
    };
    if ((options->replay && !awc_token_parse(options->replay, &self->token, error)) ||
        !awc_select_rules(&self->policy, options->rule_globs, error) || !open_targets(self, error))
        return false;
    list_jobs(self);
    if (options->replay && self->jobs->len == 0) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "the replay token is for a subject that %s does not have", options->targets[0]);
        return false;
    }
    return true;
}

static void build_checkers_ahead(run *self)
{
    job first = g_array_index(self->jobs, job, 0);
    const awc_policy own = awc_policy_for(&self->policy, first.subject->framework);
    for (int checker = AWC_CHECKER_RULES + 1; checker < AWC_CHECKER_COUNT; checker++)
        if (awc_may_need_checker(first.subject, &own, checker))
            awc_inventory_launch(first.target, checker, NULL);
}

static void *do_jobs(void *data)
{
    run *self = data;
    unsigned index = self->next_job++;
    if (index == self->jobs->len)
        build_checkers_ahead(self);
    for (; index < self->jobs->len; index = self->next_job++) {
        job next = g_array_index(self->jobs, job, index);
        note_subject(self, next.subject->about.name, true);
        const awc_policy own = awc_policy_for(&self->policy, next.subject->framework);
        awc_collect_facts(next.target, next.subject, &own, self->lookahead);
        awc_inventory_find_sources(next.target, next.subject);
        note_subject(self, next.subject->about.name, false);
    }
    awc_lookahead_serve(self->lookahead);
    return NULL;
}

static unsigned usable_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

/* A worker dies with the thread that started it, so this one, which listed the subjects, ends last.
 */
static void collect_all(run *self, unsigned at_once)
{
    self->lookahead = awc_lookahead_new();
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while (threads->len + 1 < MIN(at_once, self->jobs->len * AWC_CHECKER_COUNT))
        g_ptr_array_add(threads, g_thread_new("collect", do_jobs, self));
    do_jobs(self);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

static void append_word(GString *words, const char *word)
{
    g_autofree char *quoted = awc_shell_word(word);
    g_string_append_printf(words, "%s%s", words->len ? " " : "", quoted);
}

static char *replay_suffix(const awc_run_options *options)
{
    GString *words = g_string_new("");
    if (options->strict)
        append_word(words, "--strict");
    if (options->config->path && !g_str_equal(options->config->path, "awaitcheck.yaml")) {
        append_word(words, "--config");
        append_word(words, options->config->path);
    }
    for (char **flag = options->cflags; flag && *flag; flag++) {
        if (flag == options->cflags)
            append_word(words, "--");
        append_word(words, *flag);
    }
    return g_string_free(words, FALSE);
}

awc_results *awc_run(const awc_run_options *options, GError **error)
{
    g_auto(run) self = {0};
    if (!prepare(&self, options, error))
        return NULL;
    if (self.jobs->len)
        collect_all(&self, options->jobs ? options->jobs : usable_processors());

    awc_results *results = awc_judge(self.facts, &self.policy);
    g_free(results->replay_suffix);
    results->replay_suffix = replay_suffix(options);
    return results;
}

char **awc_replay_command(const awc_run_options *options, char ***environment, GError **error)
{
    g_auto(run) self = {0};
    if (!prepare(&self, options, error))
        return NULL;
    job first = g_array_index(self.jobs, job, 0);
    const awc_request *request = &self.token.request;
    const awc_launch *launch =
        awc_inventory_launch(first.target, awc_rules[request->rule].checker, error);
    if (!launch)
        return NULL;
    g_autofree char *index = g_strdup_printf("%u", first.subject->index);
    g_autofree char *form = g_strdup_printf("%d", request->form);
    g_autofree char *variant = g_strdup_printf("%u", request->variant);
    *environment = g_strdupv(launch->environment);
    /* The debugger takes the place of a checker that wraps the worker. */
    awc_launch bare = *launch;
    bare.wrapper = NULL;
    return awc_launch_command(&bare,
                              (const char *const[]){"--run", index, awc_rules[request->rule].id,
                                                    form, variant, request->schedule, NULL});
}
