/* Pitfalls in the use of async: each version is a program. It prints its steps and then its
 * outcome, and exits with 0 if that is the right one and with 1 if not. */
#include "../command.h"
#include "attempt.h"
#include "hosts/host.h"
#include "system/system.h"
#include "versions.h"

/* `argument` may be NULL. */
static bool run_program(attempt *one, const awc_launch *launch, const char *argument,
                        GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, launch->program);
    if (launch->arguments)
        g_strv_builder_addv(words, (const char **)launch->arguments);
    if (argument)
        g_strv_builder_add(words, argument);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autofree char *output = NULL;
    int status = awc_run_tool((const char *const *)argv, (const char *const *)launch->environment,
                              &output, error);
    if (status < 0)
        return false;
    const char *last_break = strrchr(g_strchomp(output), '\n');
    const char *last_line = last_break ? last_break + 1 : output;
    one->steps = g_strndup(output, (gsize)(last_line - output));
    one->summary = g_strdup(last_line);
    one->forms_run = 1U << AWC_FORM_STRUCT;
    one->forms_failed = status ? one->forms_run : 0;
    if (status > 1)
        one->surprise = g_strdup_printf("it ended with status %d", status);
    return true;
}

static awc_launch *build(awc_program program, GError **error)
{
    return program.source ? awc_host_of(program.source)->build_program(&program, error) : NULL;
}

static bool run_in_c(attempt *one, GError **error)
{
    g_autofree char *source = attempt_save(one, error);
    g_autofree char *headers = gallery_path("");
    g_autofree char *runtime = awc_installed_path("lib/libawrt.a");
    char *flags[] = {"-O0", "-I", headers, runtime, NULL};
    g_autoptr(awc_launch) launch = build((awc_program){source, .cflags = flags}, error);
    return launch && run_program(one, launch, NULL, error);
}

static bool run_in_csharp(const GPtrArray *attempts, GError **error)
{
    g_autofree char *source = attempts_save_together(attempts, error);
    g_autofree char *launcher = gallery_path("Launcher.cs");
    g_autoptr(awc_launch) launch = build((awc_program){source, .launcher = launcher}, error);
    if (!launch)
        return false;
    for (guint i = 0; i < attempts->len; i++) {
        attempt *one = attempts->pdata[i];
        g_autofree char *prefix = version_prefix(one->entry, one->chosen, one->in);
        if (!run_program(one, launch, prefix, error))
            return false;
    }
    return true;
}

bool run_programs(const GPtrArray *attempts, GError **error)
{
    if (((attempt *)attempts->pdata[0])->in == LANGUAGE_CSHARP)
        return run_in_csharp(attempts, error);
    for (guint i = 0; i < attempts->len; i++) {
        if (!run_in_c(attempts->pdata[i], error))
            return false;
    }
    return true;
}
