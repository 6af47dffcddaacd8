/* The worker for .NET targets. The explorer's has two more arguments: the private runtime, and why
 * the assemblies have not been rewritten, which is empty if they have. */
#include "hosts/dotnet/worker/controller/controller.h"
#include "hosts/dotnet/worker/host.h"
#include "hosts/dotnet/worker/runtime.h"
#include "worker/serve.h"

enum {
    FOLDER,
    DOTNET_ROOT,
    PRIVATE_RUNTIME = 3,
    NOT_REWRITTEN,
};

static const char *not_rewritten = "its assemblies were not rewritten";

/* Rewritten code needs the hooks as soon as an adapter's set-up runs. */
static const char *attach_controller(char **argv)
{
    const char *failure = awc_dotnet_start_from(
        argv[DOTNET_ROOT], argv[awc_restart_reason() ? DOTNET_ROOT : PRIVATE_RUNTIME]);
    if (failure)
        return failure;
    void (*describe)(awc_hooks *) =
        awc_dotnet_function("Awaitcheck.Hooks", "Awaitcheck.Hooks.Control", "Describe");
    if (!describe)
        return "the installation's Awaitcheck.Hooks.dll could not be loaded";
    awc_hooks hooks;
    describe(&hooks);
    awc_controller_attach(&hooks, argv[FOLDER], argv[PRIVATE_RUNTIME]);
    return NULL;
}

static void run_in_order(awc_test *t, const char *schedule)
{
    if (*not_rewritten)
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, not_rewritten);
    else
        awc_controller_run_in_order(t, schedule);
}

static awc_worker_program program;

static awc_catalog load(int argc, char **argv)
{
    if (argc <= NOT_REWRITTEN)
        return awc_dotnet_load(argc, argv, &awc_controller_scenario_ops);
    not_rewritten = argv[NOT_REWRITTEN];
    program.runners[AWC_CHECKER_RULES] = run_in_order;
    const char *failure = *not_rewritten ? NULL : attach_controller(argv);
    return failure ? (awc_catalog){.error = failure}
                   : awc_dotnet_load(PRIVATE_RUNTIME, argv, &awc_controller_scenario_ops);
}

static void explore(awc_test *t, const char *schedule)
{
    if (*not_rewritten)
        awc_controller_sample(t, not_rewritten);
    else
        awc_controller_run(t, schedule);
}

int main(int argc, char **argv)
{
    program = (awc_worker_program){.load = load,
                                   AWC_LINKED_CASES,
                                   .runners[AWC_CHECKER_EXPLORE] = explore,
                                   .watch = awc_controller_watch};
    return awc_serve(&program, argc, argv);
}
