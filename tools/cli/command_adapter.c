/* `awaitcheck adapter`. */
#include "command.h"

#include "hosts/host.h"

int command_adapter(char **arguments)
{
    GError *error = NULL;
    g_auto(GStrv) types = NULL;
    g_auto(awc_build_options) build = {0};
    const GOptionEntry options[] = {
        {"type", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &types, "The subject, as `run` names it",
         "NAME"},
        {0},
    };
    const cli_syntax syntax = {
        "TARGET --type NAME",
        "Prints a C# adapter for a type that the kit cannot drive by itself, to finish by hand.",
        .options = options, .build = &build};
    g_auto(GStrv) targets = cli_parse(&syntax, arguments, &error);
    if (!targets)
        return cli_fail(error);
    if (!targets[0] || !types || g_strv_length(types) != 1)
        return cli_refuse("adapter takes a target and one --type NAME");
    const awc_target_options how = {.targets = targets, .build = build};
    g_autofree char *adapter = awc_target_adapter(targets[0], &how, types[0], &error);
    if (!adapter)
        return cli_fail(error);
    g_autoptr(GString) text = g_string_new(adapter);
    return cli_print(text, EXIT_PASSED);
}
