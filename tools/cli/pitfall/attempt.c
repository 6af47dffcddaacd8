#include "attempt.h"

#include "core/subject.h"
#include "system/cache.h"
#include "system/system.h"
#include "versions.h"

#define JOINED_FILE "pitfalls.cs"

static void free_attempt(void *data)
{
    attempt *one = data;
    g_free(one->text);
    g_free(one->summary);
    g_free(one->steps);
    g_free(one->surprise);
    g_clear_pointer(&one->trace, g_array_unref);
    g_free(one);
}

GPtrArray *attempts_new(void)
{
    return g_ptr_array_new_with_free_func(free_attempt);
}

char *attempt_save(const attempt *one, GError **error)
{
    g_autofree char *folder = awc_scratch_folder(error);
    if (!folder)
        return NULL;
    g_autofree char *name = version_file_name(one->chosen, one->in);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents(path, one->text, -1, error) ? g_steal_pointer(&path) : NULL;
}

static bool fill_entry(const char *folder, void *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOINED_FILE, NULL);
    return g_file_set_contents(path, text, -1, error);
}

char *attempts_save_together(const GPtrArray *attempts, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < attempts->len; i++) {
        const attempt *one = attempts->pdata[i];
        g_autofree char *name = version_file_name(one->chosen, one->in);
        g_string_append_printf(text, "#line 1 \"%s\"\n%s", name, one->text);
    }
    awc_cache_key *key = awc_cache_key_new("pitfalls");
    awc_cache_key_add_text(key, text->str);
    g_autofree char *folder = awc_cache_entry(key, fill_entry, text->str, error);
    return folder ? g_build_filename(folder, JOINED_FILE, NULL) : NULL;
}

static char *find_surprise(const attempt *one)
{
    const pitfall *entry = one->entry;
    if (!one->chosen->fails)
        return one->forms_failed ? g_strconcat("it fails: ", one->summary, NULL) : NULL;
    if (!one->forms_failed)
        return g_strdup("it passes");
    if (!g_regex_match(entry->sign, one->summary, 0, NULL))
        return g_strconcat("it fails for another reason: ", one->summary, NULL);
    if (one->forms_failed != (entry->struct_only ? 1U << AWC_FORM_STRUCT : one->forms_run))
        return g_strdup("it fails with other kinds of state machine");
    return NULL;
}

bool attempts_run(GPtrArray *attempts, const GPtrArray *pitfalls, language in, GError **error)
{
    g_autoptr(GPtrArray) added = attempts_new();
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (guint i = 0; i < pitfalls->len; i++) {
        const pitfall *entry = pitfalls->pdata[i];
        for (guint index = 0; entry->code[in] && index < entry->versions->len; index++) {
            attempt *one = g_new(attempt, 1);
            *one = (attempt){entry, version_at(entry, index), in};
            g_ptr_array_add(added, one);
            g_ptr_array_add(pitfall_is_program(entry, in) ? programs : subjects, one);
            one->text = version_text(entry, one->chosen, in, error);
            if (!one->text)
                return false;
        }
    }
    if ((subjects->len && !run_subjects(subjects, error)) ||
        (programs->len && !run_programs(programs, error)))
        return false;
    for (guint i = 0; i < added->len; i++) {
        attempt *one = added->pdata[i];
        if (!one->surprise)
            one->surprise = find_surprise(one);
    }
    g_ptr_array_extend_and_steal(attempts, g_steal_pointer(&added));
    return true;
}
