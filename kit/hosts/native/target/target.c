/* A plugin as C or C++ source or as a shared object, or the reference runtime's. */
#include "hosts/host.h"
#include "hosts/native/target/checkers.h"
#include "hosts/native/target/compile.h"
#include "hosts/native/target/stack_report.h"
#include "system/system.h"

#include <elf.h>

#if defined(__aarch64__)
#define THIS_MACHINE EM_AARCH64
#else
#define THIS_MACHINE EM_X86_64
#endif

typedef struct native_target {
    awc_target base;
    char *plugin;
    awc_checkers *checkers;
    GMutex lock;          /* over the next, which subjects that run side by side share */
    awc_symbols *symbols; /* NULL until a line is needed */
} native_target;

static awc_launch *launch(awc_target *target, awc_checker checker, GError **error)
{
    native_target *self = (native_target *)target;
    if (checker != AWC_CHECKER_RULES)
        return awc_checkers_launch(self->checkers, checker, error);
    awc_launch *launch = g_new0(awc_launch, 1);
    launch->program = awc_installed_path("libexec/awaitcheck/worker-native");
    launch->arguments = g_strdupv((char *[]){self->plugin, NULL});
    return launch;
}

/* The caller holds the lock. */
static awc_symbols *symbols_of(native_target *self)
{
    if (!self->symbols)
        self->symbols = awc_symbols_open(self->plugin);
    return self->symbols;
}

static void annotate(awc_target *target, awc_checker checker, awc_observation *observation,
                     const char *output)
{
    native_target *self = (native_target *)target;
    if (checker != AWC_CHECKER_RULES) {
        awc_checkers_annotate(self->checkers, checker, observation, output);
    } else if (observation->stack.cause) {
        g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
        awc_report_stack(symbols_of(self), observation);
    }
}

static void find_members(const awc_target *target, awc_description *about)
{
    native_target *self = (native_target *)target;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (about->is_coroutine)
        awc_symbols_locate_cpp_type(symbols_of(self), about);
    for (int i = 0; i < AWC_MAX_MEMBERS; i++)
        if (about->members[i].address)
            awc_symbols_locate_function(symbols_of(self), &about->members[i]);
}

static void free_target(awc_target *target)
{
    native_target *self = (native_target *)target;
    awc_checkers_free(self->checkers);
    g_clear_pointer(&self->symbols, awc_symbols_free);
    g_free(self->plugin);
    g_free(target->name);
    g_free(self);
}

/* The dynamic loader crashes on a short file, and calls one for another processor missing. */
static const char *shared_object_problem(const char *bytes, size_t size)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    if (size < SELFMAG || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return "is not a shared object";
    if (size < sizeof *header)
        return "is truncated";
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != THIS_MACHINE)
        return "was built for another processor";
    if (header->e_shoff > size ||
        (size_t)header->e_shnum * header->e_shentsize > size - header->e_shoff)
        return "is truncated";
    return NULL;
}

static const char *source_problem(const char *bytes, size_t size)
{
    return memchr(bytes, '\0', size) ? "is not C source: it is binary, or UTF-16 (save it as UTF-8)"
                                     : NULL;
}

static bool check_content(const char *name, const char *(*find_problem)(const char *, size_t),
                          GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(name, FALSE, NULL);
    const char *problem =
        file ? find_problem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
             : "cannot be read";
    if (problem)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s %s", name, problem);
    return !problem;
}

static bool open_target(const char *name, const awc_target_options *options, GPtrArray *targets,
                        GError **error)
{
    bool is_source = awc_has_extension(name, ".c") || awc_is_cxx_source(name);
    char *plugin = NULL;
    g_autoptr(GString) refused = g_string_new(NULL);
    if (g_str_equal(name, "reference"))
        plugin = awc_installed_path("libexec/awaitcheck/reference.so");
    else if (is_source && check_content(name, source_problem, error))
        plugin = awc_compile_plugin(name, AWC_PLAIN_PLUGIN, options->cflags, refused, error);
    else if (!is_source && check_content(name, shared_object_problem, error))
        plugin = g_canonicalize_filename(name, NULL);
    if (!plugin)
        return false;

    g_autofree char *instrumented =
        g_str_equal(name, "reference")
            ? awc_installed_path("libexec/awaitcheck/reference-instrumented.so")
            : g_strdup(plugin);
    native_target *self = g_new(native_target, 1);
    *self = (native_target){
        {.name = g_strdup(name),
         .launch = launch,
         .annotate = annotate,
         .find_members = find_members,
         .free = free_target},
        plugin,
        awc_checkers_new(instrumented, is_source ? name : NULL, options->cflags, refused->str)};
    g_ptr_array_add(targets, self);
    return true;
}

static awc_launch *build_program(const awc_program *program, GError **error)
{
    char *path = awc_compile_program(program->source, program->cflags, error);
    return path ? g_memdup2(&(awc_launch){.program = path}, sizeof(awc_launch)) : NULL;
}

const awc_host_table awc_native_host = {
    .profile = {.id = "native",
                .checkers = (1U << AWC_CHECKER_COUNT) - 1,
                .remedy = "Fix the plugin (docs/plugins.md)."},
    .built_in = "reference",
    .file_pattern = "\\.(c|cc|cpp|cxx|so(\\.[0-9]+)*)$",
    .open = open_target,
    .build_program = build_program,
};
