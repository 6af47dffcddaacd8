#include "run/run.h"

#include "run/process.h"
#include "run/selection.h"
#include "verdict/policy.h"

#include <sched.h>

typedef struct run {
    const awc_run_options *options;
    awc_target_options target_options;
    awc_token token;
    awc_judge_options judging;
    GPtrArray *targets, *subjects;
    awc_results *results;
    atomic_uint next_subject;
    GMutex progress_lock;
    GSList *running;
    unsigned done;
} run;

static void clear_run(run *self)
{
    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
    awc_results_free(self->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run, clear_run)

static void report_progress(run *self, const char *activity)
{
    if (self->options->progress)
        self->options->progress(activity, self->done, self->subjects ? self->subjects->len : 0,
                                self->options->progress_data);
}

/* Shows the subject that has been running for longest, which is the one that a user waits for. */
static void note_subject(run *self, char *name, bool begins)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->progress_lock);
    self->running =
        begins ? g_slist_append(self->running, name) : g_slist_remove(self->running, name);
    self->done += !begins;
    report_progress(self, self->running ? self->running->data : name);
}

/* A target that cannot be loaded ends the run only if none can. */
static bool open_targets(run *self, GError **error)
{
    g_autoptr(GError) first_failure = NULL;
    for (char **name = self->options->targets; *name; name++) {
        g_autoptr(GError) failure = NULL;
        report_progress(self, *name);
        awc_open_target *open = awc_inventory_open(*name, &self->target_options, &failure);
        if (open) {
            g_ptr_array_add(self->targets, open);
            /* One is kept for the subject that goes first; more would only take up memory. */
            if (self->targets->len > 1)
                awc_worker_free(atomic_exchange(&open->spare_worker, NULL));
            continue;
        }
        self->results->bad_input |= failure->code == AWC_ERROR_INPUT;
        g_ptr_array_add(self->results->gaps, g_utf8_make_valid(failure->message, -1));
        if (!first_failure)
            first_failure = g_steal_pointer(&failure);
    }
    if (self->targets->len == 0)
        g_propagate_error(error, g_steal_pointer(&first_failure));
    return self->targets->len > 0;
}

static bool prepare(run *self, const awc_run_options *options, GError **error)
{
    self->options = options;
    self->target_options =
        (awc_target_options){options->cflags, options->type_globs, options->config};
    self->targets = g_ptr_array_new_with_free_func((GDestroyNotify)awc_inventory_close);
    self->results = awc_results_new();
    const awc_token *token = options->replay ? &self->token : NULL;
    if ((token && !awc_token_parse(options->replay, &self->token, error)) ||
        !awc_select_rules(options, token, &self->judging, error) || !open_targets(self, error))
        return false;
    self->subjects = awc_select_subjects(options, token, self->targets, self->results);
    if (token && self->subjects->len == 0) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "the replay token is for a subject that %s does not have", options->targets[0]);
        return false;
    }
    return true;
}

static void *judge_subjects(void *data)
{
    run *self = data;
    for (unsigned index; (index = self->next_subject++) < self->subjects->len;) {
        awc_subject_result *report = self->results->subjects->pdata[index];
        note_subject(self, report->name, true);
        awc_judge_subject(self->subjects->pdata[index], &self->judging, report);
        note_subject(self, report->name, false);
    }
    return NULL;
}

static unsigned usable_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

static bool judged_anything(const awc_results *results)
{
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        for (guint r = 0; r < subject->results->len; r++) {
            if (g_array_index(subject->results, awc_result, r).verdict != AWC_VERDICT_SKIP)
                return true;
        }
        if (subject->gaps->len)
            return true;
    }
    return false;
}

static void append_word(GString *words, const char *word)
{
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    bool plain = g_regex_match_simple("^[\\w@%+=:,./-]+\\z", valid, G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? g_strdup(valid) : g_shell_quote(valid);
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
    awc_results *results = self.results;
    for (guint i = 0; i < self.subjects->len; i++) {
        const awc_listed_subject *subject = self.subjects->pdata[i];
        awc_results_add_subject(results, subject->description.name, subject->owner->target->name);
    }

    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    unsigned jobs = MIN(options->jobs ? options->jobs : usable_processors(), self.subjects->len);
    while (threads->len + 1 < jobs)
        g_ptr_array_add(threads, g_thread_new("judge", judge_subjects, &self));
    judge_subjects(&self);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);

    if (!results->gaps->len && !judged_anything(results)) {
        g_ptr_array_add(results->gaps,
                        g_strdup(results->subjects->len
                                     ? "Nothing was checked: no rule that was asked for applies."
                                     : "Nothing was checked: no subject is left for this run."));
    }
    g_autofree const char **names = awc_subject_names(self.targets);
    if (!options->replay)
        awc_policy_review(results, options->config, names);
    g_free(results->replay_suffix);
    results->replay_suffix = replay_suffix(options);
    return g_steal_pointer(&self.results);
}

char **awc_replay_command(const awc_run_options *options, char ***environment, GError **error)
{
    g_auto(run) self = {0};
    if (!prepare(&self, options, error))
        return NULL;
    const awc_listed_subject *subject = self.subjects->pdata[0];
    const awc_request *request = &self.token.request;
    const awc_launch *launch =
        awc_inventory_launch(subject->owner, awc_rules[request->rule].checker, error);
    if (!launch)
        return NULL;
    g_autofree char *index = g_strdup_printf("%u", subject->index);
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
