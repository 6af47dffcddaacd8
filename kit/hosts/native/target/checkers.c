#include "hosts/native/target/checkers.h"

#include "hosts/native/target/compile.h"
#include "hosts/native/target/memcheck_report.h"
#include "system/system.h"

enum {
    TSAN_PATIENCE = 3,
    VALGRIND_PATIENCE = 10,
};

struct awc_checkers {
    GMutex lock;
    char *source; /* until it has been compiled */
    char **cflags;
    GString *refused_results;
    char *plugin;
    bool audited;
    char *unseen_code; /* a clause, or NULL */
    bool is_gccs;
    char *standard_code_map; /* a file, or NULL */
};

awc_checkers *awc_checkers_new(const char *plugin, const char *source, char **cflags,
                               const char *refused_results)
{
    awc_checkers *self = g_new0(awc_checkers, 1);
    g_mutex_init(&self->lock);
    self->plugin = g_strdup(plugin);
    self->source = g_strdup(source);
    self->cflags = cflags;
    self->refused_results = g_string_new(refused_results);
    return self;
}

void awc_checkers_free(awc_checkers *self)
{
    g_mutex_clear(&self->lock);
    g_free(self->source);
    g_string_free(self->refused_results, TRUE);
    g_free(self->plugin);
    g_free(self->unseen_code);
    g_free(self->standard_code_map);
    g_free(self);
}

static bool compile_instrumented(awc_checkers *self, GError **error)
{
    char *plugin = awc_compile_plugin(self->source, AWC_INSTRUMENTED_PLUGIN, self->cflags,
                                      self->refused_results, error);
    if (!plugin)
        return false;
    g_free(self->plugin);
    self->plugin = plugin;
    g_clear_pointer(&self->source, g_free);
    return true;
}

/* The instrumentation turns every atomic into a call, so one that is left is inline assembly. */
static char *find_raw_atomics(const char *plugin)
{
    g_autofree char *code = NULL;
    const char *const command[] = {"objdump", "-d", "--no-show-raw-insn", "--", plugin, NULL};
    if (awc_run_tool(command, (const char *const[]){"LC_ALL=C", NULL}, &code, NULL) != 0)
        return g_strdup("objdump could not audit it (apt install binutils)");
    bool found = g_regex_match_simple(
        ":\\t(lock |xchg .*\\(|mfence|syscall|ld(a|ax|x)[rp]|stl?x[rp]|stlr|cas|swp|ldadd|dmb|svc)",
        code, G_REGEX_RAW, 0);
    return found ? g_strdup("it has atomic instructions or system calls that are not instrumented")
                 : NULL;
}

static char *save_standard_code_map(awc_symbols *symbols)
{
    g_autoptr(GByteArray) bits = awc_symbols_map_standard_code(symbols);
    g_autofree char *folder = bits->len ? awc_scratch_folder(NULL) : NULL;
    g_autofree char *path = folder ? g_build_filename(folder, "standard-code", NULL) : NULL;
    return path && g_file_set_contents(path, (const char *)bits->data, bits->len, NULL)
               ? g_steal_pointer(&path)
               : NULL;
}

static bool prepare(awc_checkers *self, GError **error)
{
    g_mutex_lock(&self->lock);
    bool built = !self->source || compile_instrumented(self, error);
    if (built && !self->audited) {
        g_autoptr(awc_symbols) symbols = awc_symbols_open(self->plugin);
        self->unseen_code = awc_symbols_find_uninstrumented(symbols);
        if (!self->unseen_code)
            self->unseen_code = find_raw_atomics(self->plugin);
        self->is_gccs = awc_symbols_have_gcc_instrumentation(symbols);
        self->standard_code_map = save_standard_code_map(symbols);
        self->audited = true;
    }
    g_mutex_unlock(&self->lock);
    return built;
}

static bool use_tsan(awc_launch *launch, GError **error)
{
    g_free(launch->program);
    launch->program = awc_installed_path("libexec/awaitcheck/worker-tsan");
    if (!g_file_test(launch->program, G_FILE_TEST_EXISTS)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "awaitcheck was built without clang's ThreadSanitizer; build it again after: "
                    "apt install clang libclang-rt-dev");
        return false;
    }
    /* A race has to be reported again in each schedule that shows it, and TSan keeps quiet about
     * one whose first access has left its history. */
    launch->environment = g_strsplit(
        "TSAN_OPTIONS=symbolize=0 suppress_equal_stacks=0 suppress_equal_addresses=0 exitcode=0 "
        "atexit_sleep_ms=0 report_thread_leaks=0 report_signal_unsafe=0 detect_deadlocks=0 "
        "allocator_may_return_null=1 handle_segv=0 handle_sigbus=0 handle_sigfpe=0 "
        "history_size=7",
        "\n", 1);
    launch->patience = TSAN_PATIENCE;
    launch->fixed_addresses = true;
    return true;
}

/* Valgrind 3.19 gives up on clang's DWARF 5. The lines are looked up here in any case. */
static void hide_dwarf5(awc_launch *launch, GStrvBuilder *environment)
{
    const char *plugin = launch->arguments[0];
    g_autoptr(awc_symbols) symbols = awc_symbols_open(plugin);
    g_autofree char *folder = awc_symbols_have_dwarf5(symbols) ? awc_scratch_folder(NULL) : NULL;
    g_autofree char *copy = folder ? g_build_filename(folder, "plugin.so", NULL) : NULL;
    g_autofree char *output = NULL;
    const char *const command[] = {"objcopy", "--strip-debug", "--", plugin, copy, NULL};
    if (!copy || awc_run_tool(command, NULL, &output, NULL) != 0)
        return;
    /* The copy has to find the libraries that lie beside the original. */
    g_autofree char *origin = g_path_get_dirname(plugin);
    const char *searched = g_getenv("LD_LIBRARY_PATH");
    g_autofree char *setting =
        g_strconcat("LD_LIBRARY_PATH=", origin, searched && *searched ? ":" : NULL, searched, NULL);
    g_strv_builder_add(environment, setting);
    g_free(launch->arguments[0]);
    launch->arguments[0] = g_steal_pointer(&copy);
}

static bool use_valgrind(awc_launch *launch, GError **error)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "Valgrind is not installed; install it with: apt install valgrind");
        return false;
    }
    static char markers[] = "--error-markers=" AWC_MEMCHECK_BEGIN "," AWC_MEMCHECK_END;
    launch->wrapper = g_strdupv(
        (char *[]){valgrind, "--command-line-only=yes", "--quiet", "--vgdb=no", "--fair-sched=try",
                   "--read-inline-info=no", "--run-libc-freeres=no", "--leak-check=no",
                   "--num-callers=30", "--show-mismatched-frees=no", "--show-leak-kinds=definite",
                   "--errors-for-leak-kinds=definite", markers, NULL});
    g_autoptr(GStrvBuilder) environment = g_strv_builder_new();
    g_strv_builder_add(environment, "DEBUGINFOD_URLS=");
    hide_dwarf5(launch, environment);
    launch->environment = g_strv_builder_end(environment);
    launch->patience = VALGRIND_PATIENCE;
    return true;
}

awc_launch *awc_checkers_launch(awc_checkers *self, awc_checker checker, GError **error)
{
    if (!prepare(self, error))
        return NULL;
    awc_launch *launch = g_new0(awc_launch, 1);
    launch->program = awc_installed_path("libexec/awaitcheck/worker-explore");
    launch->arguments = g_strdupv(
        (char *[]){self->plugin, self->unseen_code ? self->unseen_code : "",
                   self->is_gccs ? "gcc instrumented it, and leaves some accesses out" : "",
                   self->standard_code_map, NULL});
    if ((checker == AWC_CHECKER_TSAN && !use_tsan(launch, error)) ||
        (checker == AWC_CHECKER_VALGRIND && !use_valgrind(launch, error)))
        g_clear_pointer(&launch, awc_launch_free);
    return launch;
}

/* clang 18 and later start the program again without randomisation, and word that failing anew. */
static bool says_layout_is_wrong(const char *output)
{
    return g_regex_match_simple("unexpected memory mapping|memory layout is incompatible|"
                                "incompatible memory layout|ADDR_NO_RANDOMIZE",
                                output, G_REGEX_RAW, 0);
}

void awc_checkers_annotate(awc_checkers *self, awc_checker checker, awc_observation *observation,
                           const char *output)
{
    if (observation->conclusion == AWC_CANNOT_CHECK && says_layout_is_wrong(output))
        g_strlcpy(
            observation->summary,
            "ThreadSanitizer cannot start with this address-space layout. Allow "
            "personality(ADDR_NO_RANDOMIZE), or run: sysctl vm.mmap_rnd_bits=28; ulimit -s 8192",
            sizeof observation->summary);
    if (checker == AWC_CHECKER_VALGRIND && strstr(output, "unhandled instruction")) {
        observation->conclusion = AWC_CANNOT_CHECK;
        g_strlcpy(observation->summary,
                  "Valgrind does not know one of the plugin's instructions; build it without "
                  "-march=native",
                  sizeof observation->summary);
    }

    g_autoptr(awc_symbols) symbols = awc_symbols_open(self->plugin);
    if (checker == AWC_CHECKER_VALGRIND)
        awc_read_memcheck_report(output, symbols, observation);
    awc_symbols_expand(symbols, observation->summary, sizeof observation->summary);
    awc_symbols_locate(symbols, &observation->location);
    for (awc_event *event = observation->events;
         event < observation->events + observation->event_count; event++) {
        awc_symbols_expand(symbols, event->text, sizeof event->text);
        awc_symbols_locate(symbols, &event->location);
    }
}
