#include "worker/serve.h"

#include "core/internal.h"
#include "worker/plain_env.h"
#include "worker/processor.h"
#include "worker/quiescence.h"
#include "worker/waiting.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    CASE_STACK_BYTES = 8 << 20,
    WATCHDOG_PERIOD_US = 20000,
    ALONE_ARGUMENTS = 6,
};

typedef struct worker {
    const awc_worker_program *program;
    int argc;
    char **argv;
    bool alone;
    awc_page *page;
    awc_suite suite;
    awc_catalog catalog;
    const awc_subject *opened;
    awc_case obstacle_search;
    awc_test test;
    atomic_bool watched; /* a case is running on real threads */
} worker;

#define RESTART_REASON "AWAITCHECK_RESTART_REASON"
static char **command_line;

#define COPY_TEXT(into, text) snprintf(into, sizeof(into), "%s", (text) ? (text) : "")

static void plan_case(const awc_case *definition, const awc_subject *subject, awc_plan *plan)
{
    const char *reason = definition ? awc_case_skip_reason(definition, subject) : NULL;
    if (!reason || (subject->role > AWC_ROLE_SWITCH && subject->role != AWC_ROLE_SCENARIO &&
                    !(subject->features & AWC_SOURCE) && !awc_goes_by_role(definition)))
        reason = "it has no builder or awaiter of its own";
    COPY_TEXT(plan->skip_reason, reason);
    plan->is_heavy = definition && definition->heavy;
    plan->prefers_scheduler = definition && definition->prefers_scheduler;
    for (int form = 0; form < AWC_FORM_COUNT; form++)
        plan->variants[form] = definition ? awc_case_variants(definition, subject, form) : 0;
}

static void describe(worker *self, uint32_t index, awc_description *description)
{
    COPY_TEXT(description->error, self->catalog.error);
    description->subject_count = (uint32_t)self->catalog.count;
    if (self->catalog.error || index >= self->catalog.count)
        return;
    const awc_subject *subject = &self->catalog.subjects[index];
    COPY_TEXT(description->name, subject->name);
    COPY_TEXT(description->location.file, subject->file);
    description->location.line = subject->line;
    for (int i = 0; i < AWC_MAX_MEMBERS; i++) {
        const awc_member_place *member = &subject->members[i];
        description->members[i] = (awc_location){.line = member->line, .address = member->address};
        COPY_TEXT(description->members[i].file, member->file);
        COPY_TEXT(description->members[i].function, member->name);
    }
    description->can_find_obstacles = subject->ops->find_obstacle != NULL;
    description->is_coroutine = subject->coroutine != NULL;
    description->role = subject->role;
    description->standing = subject->standing;
    COPY_TEXT(description->standing_reason, subject->standing_reason);
    COPY_TEXT(description->fire_and_forget_reason, subject->fire_and_forget_reason);
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        plan_case(self->suite.cases[rule], subject, &description->plans[rule]);
}

static bool open_subject(worker *self, const awc_subject *subject, awc_observation *observation)
{
    if (self->opened)
        return true;
    observation->phase = AWC_PHASE_SET_UP;
    const char *error = subject->ops->open(subject);
    if (!error && subject->twin)
        error = subject->twin->ops->open(subject->twin);
    if (error) {
        observation->conclusion = AWC_CANNOT_DRIVE;
        snprintf(observation->summary, sizeof observation->summary, "its set-up failed: %s", error);
        return false;
    }
    self->opened = subject;
    awc_observation_reset(observation);
    return true;
}

static void run_on_real_threads(awc_test *t)
{
    awc_activity (*activity)(int64_t *) = t->subject->ops->activity;
    int64_t before = 0, after = 0;
    if (activity)
        activity(&before);
    awc_test_run(t);
    t->observation->used_threads |= activity && (activity(&after) != AWC_IDLE || after != before);
}

static void run_case(worker *self, const awc_request *request, awc_observation *observation)
{
    awc_observation_reset(observation);
    if (self->catalog.error || request->subject >= self->catalog.count) {
        awc_observation_conclude(observation, AWC_CANNOT_CHECK,
                                 self->catalog.error ? self->catalog.error : "no such subject");
        return;
    }
    const awc_subject *subject = &self->catalog.subjects[request->subject];
    const awc_case *definition = self->suite.cases[request->rule];
    if (request->command == AWC_FIND_OBSTACLE) {
        self->obstacle_search = (awc_case){request->rule, subject->ops->find_obstacle};
        definition = &self->obstacle_search;
    }
    const char *skip_reason = definition && definition->run
                                  ? awc_case_skip_reason(definition, subject)
                                  : "there is no such case";
    if (skip_reason) {
        awc_observation_conclude(observation, AWC_SKIPPED, skip_reason);
        return;
    }
    if (!open_subject(self, subject, observation))
        return;

    self->test = (awc_test){.subject = subject,
                            .suite = &self->suite,
                            .definition = definition,
                            .form = request->form,
                            .variant = request->variant,
                            .env = &awc_plain_env,
                            .observation = observation,
                            .briefing = &self->page->briefing,
                            .tracing = true,
                            .replayed = request->schedule};
    awc_runner *runner = self->program->runners[awc_rules[request->rule].checker];
    self->watched = !runner;
    if (runner)
        runner(&self->test, request->schedule);
    else
        run_on_real_threads(&self->test);
    self->watched = false;
    awc_release_processor();
}

static bool await_request(void)
{
    char byte = 0;
    ssize_t count = 0;
    while ((count = read(AWC_SOCKET_FD, &byte, 1)) < 0 && errno == EINTR) {
    }
    return count == 1;
}

static int print_observation(awc_page *page)
{
    awc_observation *observation = &page->observation;
    awc_observation_sanitize(observation);
    for (unsigned i = 0; i < observation->event_count; i++)
        printf("  thread %d: %s\n", observation->events[i].thread, observation->events[i].text);
    bool broken = observation->conclusion == AWC_BROKEN;
    printf("%s %s %s\n", broken ? "FAIL" : "done", awc_rules[page->request.rule].id,
           observation->summary);
    fflush(stdout);
    return broken;
}

static void *serve_requests(void *argument)
{
    worker *self = argument;
    awc_page *page = self->page;
    awc_plain_env_adopt_thread();
    awc_ignore_other_threads();
    self->catalog = self->program->load(self->argc, self->argv);
    if (self->alone) {
        run_case(self, &page->request, &page->observation);
        _exit(print_observation(page));
    }
    for (bool unanswered = awc_restart_reason(); unanswered || await_request();
         unanswered = false) {
        if (page->request.command == AWC_DESCRIBE)
            describe(self, page->request.subject, &page->description);
        else
            run_case(self, &page->request, &page->observation);
        if (write(AWC_SOCKET_FD, "", 1) != 1)
            break;
    }
    if (self->opened)
        self->opened->ops->close(self->opened);
    _exit(0);
}

/* Finds a case whose own thread is blocked inside the subject. */
static _Noreturn void keep_watch(worker *self)
{
    awc_observation *observation = &self->page->observation;
    for (;;) {
        unsigned beats = observation->heartbeat;
        usleep(WATCHDOG_PERIOD_US);
        if (self->program->watch)
            self->program->watch();
        if (!self->watched || observation->heartbeat != beats ||
            !awc_all_threads_are_stuck(self->opened) || !self->watched ||
            observation->heartbeat != beats)
            continue;
        awc_observation_fail(observation, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                             "A call into the library blocked for ever: every thread is waiting "
                             "for another.");
        _exit(self->alone ? print_observation(self->page) : 0);
    }
}

static bool parse_lone_request(char **words, awc_request *request)
{
    *request =
        (awc_request){AWC_RUN, (uint32_t)strtoul(words[0], NULL, 10), awc_rule_find(words[1]),
                      (int32_t)strtol(words[2], NULL, 10), (uint32_t)strtoul(words[3], NULL, 10)};
    COPY_TEXT(request->schedule, words[4]);
    return request->rule >= 0;
}

const char *awc_restart_reason(void)
{
    return getenv(RESTART_REASON);
}

void awc_restart_worker(const char *reason)
{
    setenv(RESTART_REASON, reason, true);
    fcntl(AWC_SOCKET_FD, F_SETFD, 0);
    fcntl(AWC_PAGE_FD, F_SETFD, 0);
    /* Only the first thread was told to die with the parent, and this one takes its place. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execv("/proc/self/exe", command_line);
    abort();
}

int awc_serve(const awc_worker_program *program, int argc, char **argv)
{
    static worker self;
    command_line = argv;
    self.program = program;
    self.alone = argc > ALONE_ARGUMENTS && strcmp(argv[1], "--run") == 0;
    int skipped = self.alone ? 1 + ALONE_ARGUMENTS : 1;
    self.argc = argc - skipped;
    self.argv = argv + skipped;
    for (const awc_case *const *entry = program->first_case; entry != program->end_of_cases;
         entry++)
        self.suite.cases[(*entry)->rule] = *entry;

    self.page = mmap(NULL, sizeof *self.page, PROT_READ | PROT_WRITE,
                     self.alone ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED,
                     self.alone ? -1 : AWC_PAGE_FD, 0);
    if (self.page == MAP_FAILED ||
        (self.alone && !parse_lone_request(argv + 2, &self.page->request))) {
        fprintf(stderr, "%s is started by awaitcheck\n", argv[0]);
        return 2;
    }
    if (!self.alone) {
        fcntl(AWC_PAGE_FD, F_SETFD, FD_CLOEXEC);
        fcntl(AWC_SOCKET_FD, F_SETFD, FD_CLOEXEC);
    }

    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, CASE_STACK_BYTES);
    if (pthread_create(&thread, &attributes, serve_requests, &self) != 0)
        return 2;
    keep_watch(&self);
}
