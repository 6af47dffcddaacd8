#include "build_options.h"

#include "command.h"

GOptionEntry *build_options_entries(awc_build_options *build)
{
    const GOptionEntry options[] = {
        {"framework", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &build->frameworks,
         "Check only this target framework; may be repeated", "NAME"},
        {"reference", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &build->references,
         "An assembly that the target needs, or a folder of them; may be repeated", "PATH"},
        {"define", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &build->defines,
         "Conditional symbols for C# source", "LIST"},
        {"property", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &build->properties,
         "An MSBuild property for projects; may be repeated", "NAME=VALUE"},
        {0},
    };
    return g_memdup2(options, sizeof options);
}

static void split_lists(char ***lists)
{
    if (!*lists)
        return;
    g_autofree char *all = g_strjoinv(";", *lists);
    g_auto(GStrv) parts = g_strsplit_set(all, ";, ", -1);
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        if (**part)
            g_strv_builder_add(values, *part);
    }
    g_strfreev(*lists);
    *lists = g_strv_builder_end(values);
}

static bool check_each(char **values, const char *pattern, const char *expectation, GError **error)
{
    if (values && !*values)
        return cli_error(error, "%s, not nothing", expectation);
    for (; values && *values; values++) {
        if (!g_utf8_validate(*values, -1, NULL) || !g_regex_match_simple(pattern, *values, 0, 0))
            return cli_error(error, "%s, not \"%s\"", expectation, *values);
    }
    return true;
}

bool build_options_settle(awc_build_options *build, GError **error)
{
    split_lists(&build->frameworks);
    split_lists(&build->defines);
    return check_each(build->frameworks, "^\\w[\\w.+-]*\\z",
                      "--framework takes a name such as net8.0", error) &&
           check_each(build->defines, "^(?!\\d)\\w+\\z",
                      "--define takes symbols such as UNITY_EDITOR", error) &&
           check_each(build->properties, "^[A-Za-z_][\\w-]*=", "--property takes NAME=VALUE",
                      error);
}

void build_options_clear(awc_build_options *build)
{
    g_strfreev(build->frameworks);
    g_strfreev(build->references);
    g_strfreev(build->defines);
    g_strfreev(build->properties);
}
