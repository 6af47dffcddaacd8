#include "selection.h"

#include "config/config_names.h"
#include "progress.h"
#include "system/spelling.h"

enum {
    MAX_JOBS = 1024,
    MAX_EFFORT = 10000,
    MAX_SHARDS = 100000,
};

static bool parse_count(const char *text, unsigned limit, unsigned *count)
{
    guint64 number = 0;
    bool good = g_ascii_string_to_unsigned(text, 10, 1, limit, &number, NULL);
    *count = (unsigned)number;
    return good;
}

static bool parse_jobs(const char *text, awc_run_options *run, GError **error)
{
    return parse_count(text, MAX_JOBS, &run->jobs) ||
           cli_error(error, "-j takes a number from 1 to %d, not \"%s\"", MAX_JOBS, text);
}

static bool parse_effort(const char *text, awc_run_options *run, GError **error)
{
    return parse_count(text, MAX_EFFORT, &run->effort) ||
           cli_error(error, "--effort takes a number from 1 to %d, not \"%s\"", MAX_EFFORT, text);
}

static bool parse_shard(const char *text, awc_run_options *run, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) == 2 && parse_count(parts[1], MAX_SHARDS, &run->shard_count) &&
        parse_count(parts[0], run->shard_count, &run->shard))
        return true;
    return cli_error(error, "--shard takes K/N with K from 1 to N, such as 2/4, not \"%s\"", text);
}

static bool parse_checkers(char **lists, awc_run_options *run, GError **error)
{
    const char *known[AWC_CHECKER_COUNT + 1] = {0};
    memcpy(known, awc_checker_names, sizeof awc_checker_names);
    g_autofree char *list = g_strjoinv(",", lists);
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        int checker = awc_config_find_name(known, g_strstrip(*name));
        if (checker < 0) {
            g_autofree char *hint = awc_suggest(*name, known);
            return cli_error(
                error, "unknown checker \"%s\".%s There are rules, explore, tsan and valgrind",
                *name, hint);
        }
        run->checkers |= 1U << checker;
    }
    return run->checkers || cli_error(error, "--checkers needs at least one name");
}

/* GLib reads `-j 4` but not `-j4`, and would read the compiler's flags as options. */
static char **split_arguments(char **arguments, char ***cflags)
{
    GPtrArray *own = g_ptr_array_new();
    for (; *arguments && !g_str_equal(*arguments, "--"); arguments++) {
        bool joined = g_str_has_prefix(*arguments, "-j") && g_ascii_isdigit((*arguments)[2]);
        g_ptr_array_add(own, joined ? g_strconcat("--jobs=", *arguments + 2, NULL)
                                    : g_strdup(*arguments));
    }
    *cflags = *arguments && arguments[1] ? g_strdupv(arguments + 1) : NULL;
    g_ptr_array_add(own, NULL);
    return (char **)g_ptr_array_free(own, FALSE);
}

bool selection_parse(selection *chosen, cli_syntax syntax, char **arguments, GError **error)
{
    awc_run_options *run = &chosen->run;
    g_autofree char *jobs = NULL;
    g_autofree char *shard = NULL;
    g_autofree char *effort = NULL;
    bool explores = run->kind == AWC_SCENARIOS;
    g_auto(GStrv) checkers = NULL;
    /* As file names, because GLib takes those as they are. */
    const GOptionEntry options[] = {
        {"type", 0, explores ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_FILENAME_ARRAY,
         &run->type_globs, "Check only the subjects that match; may be repeated", "GLOB"},
        {"test", 0, explores ? 0 : G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY,
         &run->type_globs, "Explore only the tests that match; may be repeated", "GLOB"},
        {"rule", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run->rule_globs,
         "Check only the rules that match; may be repeated", "GLOB"},
        {"checkers", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &checkers,
         "Some of rules,explore,tsan,valgrind (default: all that apply)", "LIST"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &chosen->config_path,
         "Use this file instead of ./" AWC_CONFIG_NAME, "FILE"},
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard, "Check part K of N of the subjects", "K/N"},
        {"effort", 0, 0, G_OPTION_ARG_FILENAME, &effort,
         "Let each search do N times its usual work", "N"},
        {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &jobs,
         "Run N workers at once (default: one a processor)", "N"},
        {0},
    };
    syntax.more_options = syntax.options;
    syntax.options = options;
    syntax.build = &run->build;
    syntax.operands = "[TARGET...] [-- CFLAGS]";
    g_auto(GStrv) own = split_arguments(arguments, &run->cflags);
    run->targets = cli_parse(&syntax, own, error);
    if (!run->targets)
        return false;
    if (!run->targets[0] && !run->cflags && awc_folder_has_project(".")) {
        g_strfreev(run->targets);
        run->targets = g_strdupv((char *[]){".", NULL});
    }
    if (!run->targets[0])
        return cli_error(
            error,
            "%s needs a target%s: FILE.csproj, FILE.sln, a folder, FILE.c, FILE.cpp, FILE.so, "
            "FILE.cs, FILE.dll, FILE.nupkg, reference or bcl",
            arguments[0], run->cflags ? " before the \"--\"" : "");
    return (!jobs || parse_jobs(jobs, run, error)) && (!shard || parse_shard(shard, run, error)) &&
           (!effort || parse_effort(effort, run, error)) &&
           (!checkers || parse_checkers(checkers, run, error));
}

awc_results *selection_check(selection *chosen, GError **error)
{
    progress *meter = progress_start();
    chosen->run.config = chosen->config;
    chosen->run.progress = progress_update;
    chosen->run.progress_data = meter;
    awc_results *results = awc_run(&chosen->run, error);
    progress_finish(meter);
    return results;
}

void selection_clear(selection *chosen)
{
    g_strfreev(chosen->run.targets);
    g_strfreev(chosen->run.type_globs);
    g_strfreev(chosen->run.rule_globs);
    g_strfreev(chosen->run.cflags);
    build_options_clear(&chosen->run.build);
    g_free(chosen->config_path);
    awc_config_free(chosen->config);
}
