/* `awaitcheck pitfall`: lists the gallery, or runs pitfalls broken and fixed. */
#include "command.h"

#include "hosts/host.h"
#include "pitfall/export.h"
#include "pitfall/show.h"
#include "system/spelling.h"

typedef struct request {
    char *format, *language, *folder;
    gboolean all;
} request;

static void clear_request(request *asked)
{
    g_free(asked->format);
    g_free(asked->language);
    g_free(asked->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request, clear_request)

static const char *const language_words[LANGUAGE_COUNT + 1] = {"c", "csharp", "cpp"};

static bool check_choice(const char *option, const char *value, const char *const *choices,
                         const char *phrase, GError **error)
{
    return !value || g_strv_contains(choices, value) ||
           cli_error(error, "%s takes %s, not \"%s\"", option, phrase, value);
}

static bool check_request(const request *asked, char **names, GError **error)
{
    if (*names && asked->all)
        return cli_error(error, "give either names or --all");
    if (!*names && !asked->all && (asked->folder || asked->language))
        return cli_error(error, "name a pitfall, or give --all; `awaitcheck pitfall` lists them");
    if (asked->folder && (!*asked->folder || asked->format || asked->language))
        return cli_error(error, "--write takes a folder, and no --format or --language");
    return check_choice("--format", asked->format, (const char *const[]){"text", "json", NULL},
                        "text or json", error) &&
           check_choice("--language", asked->language, language_words, "c, cpp or csharp", error);
}

/* All of the gallery if there are no names. */
static GPtrArray *choose(const GPtrArray *gallery, char **names, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autofree const char **known = g_new0(const char *, gallery->len + 1);
    for (guint i = 0; i < gallery->len; i++) {
        known[i] = ((pitfall *)gallery->pdata[i])->name;
        if (!*names || g_strv_contains((const char *const *)names, known[i]))
            g_ptr_array_add(chosen, gallery->pdata[i]);
    }
    for (; *names; names++) {
        if (g_strv_contains(known, *names))
            continue;
        g_autofree char *hint = awc_suggest(*names, known);
        cli_error(error, "unknown pitfall \"%s\".%s `awaitcheck pitfall` lists them", *names, hint);
        return NULL;
    }
    return g_steal_pointer(&chosen);
}

static int print(const exhibition *shown, const request *asked)
{
    g_autoptr(GString) out = g_string_new(NULL);
    awc_report_style style = cli_style();
    if (g_strcmp0(asked->format, "json") == 0)
        show_json(out, shown);
    else
        show_text(out, shown, &style);
    bool surprised = false;
    for (guint i = 0; shown->attempts && i < shown->attempts->len; i++)
        surprised |= ((attempt *)shown->attempts->pdata[i])->surprise != NULL;
    return cli_print(out, surprised ? EXIT_FAILED : EXIT_PASSED);
}

static bool is_asked_for(const request *asked, language in)
{
    return !asked->language || g_str_equal(asked->language, language_words[in]);
}

/* Keeps those in C++, or else the others. Returns one that it has removed, or NULL. */
static const pitfall *keep_only(GPtrArray *pitfalls, bool in_cpp)
{
    const pitfall *removed = NULL;
    for (guint i = pitfalls->len; i-- > 0;) {
        if (in_cpp != (((pitfall *)pitfalls->pdata[i])->code[LANGUAGE_CPP] != NULL))
            removed = g_ptr_array_remove_index(pitfalls, i);
    }
    return removed;
}

/* Those in C++ are left out where there is no compiler, unless they are what was asked for. */
static bool run_cpp(GPtrArray *attempts, GPtrArray *pitfalls, const request *asked, GError **error)
{
    if (attempts_run(attempts, pitfalls, LANGUAGE_CPP, error))
        return true;
    if (!asked->all || asked->language ||
        !g_error_matches(*error, AWC_ERROR, AWC_ERROR_MISSING_TOOL))
        return false;
    g_printerr("awaitcheck: the C++ pitfalls were skipped: %s\n", (*error)->message);
    g_clear_error(error);
    keep_only(pitfalls, false);
    return true;
}

/* Likewise C#, where there is no SDK. */
static int run(GPtrArray *pitfalls, const request *asked)
{
    const pitfall *other =
        asked->language ? keep_only(pitfalls, is_asked_for(asked, LANGUAGE_CPP)) : NULL;
    if (other && !asked->all)
        return cli_refuse("%s has no version in that language", other->name);
    g_autoptr(GPtrArray) attempts = attempts_new();
    g_autoptr(GError) error = NULL;
    if ((is_asked_for(asked, LANGUAGE_C) &&
         !attempts_run(attempts, pitfalls, LANGUAGE_C, &error)) ||
        !run_cpp(attempts, pitfalls, asked, &error))
        return cli_fail(g_steal_pointer(&error));
    if (is_asked_for(asked, LANGUAGE_CSHARP) &&
        !attempts_run(attempts, pitfalls, LANGUAGE_CSHARP, &error) &&
        (asked->language || awc_can_check("bcl")))
        return cli_fail(g_steal_pointer(&error));
    return print(&(exhibition){pitfalls, attempts, error ? error->message : NULL}, asked);
}

static int write_out(const GPtrArray *pitfalls, const char *folder)
{
    GError *error = NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    return export_pitfalls(pitfalls, folder, out, &error) ? cli_print(out, EXIT_PASSED)
                                                          : cli_fail(error);
}

int command_pitfall(char **arguments)
{
    GError *error = NULL;
    g_auto(request) asked = {0};
    const GOptionEntry options[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &asked.all, "Take every pitfall"},
        {"language", 0, 0, G_OPTION_ARG_STRING, &asked.language, "Run only c, cpp or csharp",
         "NAME"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &asked.format, "text or json", "FORMAT"},
        {"write", 0, 0, G_OPTION_ARG_FILENAME, &asked.folder,
         "Write the sources to DIR/NAME instead of running them", "DIR"},
        {0},
    };
    const cli_syntax syntax = {"[NAME...]",
                               "Lists the documented pitfalls, or runs some, broken and fixed.",
                               "Exits with 0 if every version behaves as documented.\n", options};
    g_auto(GStrv) names = cli_parse(&syntax, arguments, &error);
    g_autoptr(GPtrArray) gallery =
        names && check_request(&asked, names, &error) ? gallery_load(&error) : NULL;
    g_autoptr(GPtrArray) pitfalls = gallery ? choose(gallery, names, &error) : NULL;
    if (!pitfalls)
        return cli_fail(error);
    if (asked.folder)
        return write_out(pitfalls, asked.folder);
    return *names || asked.all ? run(pitfalls, &asked) : print(&(exhibition){pitfalls}, &asked);
}
