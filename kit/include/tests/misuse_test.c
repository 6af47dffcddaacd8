/* What would go wrong silently does not compile, with either compiler, as C or as C++. */
#include "testing/assertions.h"

static const char headers[] = AWC_SOURCE_DIR "/kit/include";
static const char tests[] = AWC_SOURCE_DIR "/kit/include/tests";
static const char *const compilers[][2] = {
    {"gcc", "-std=c11"}, {"clang", "-std=c11"}, {"g++", "-std=c++17"}, {"clang++", "-std=c++17"}};

/* `complaint` is a pattern that each compiler's error must match, or NULL for a silent success. */
static void expect_compile(const char *statements, const char *complaint)
{
    char *text = g_strdup_printf(
        "#include \"recorder.h\"\n"
        "AWC_ASYNC(job, method, AWC_PARAMS((long, n)), AWC_AWAITS(plain), AWC_LOCALS(awc_try t;))\n"
        "{\n%s\nAWC_RETURN(1);\n}\nAWC_END_ASYNC\n",
        statements);
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
        char *source = test_file(strchr(compilers[i][0], '+') ? "method.cpp" : "method.c", text);
        cli_result run =
            PROGRAM(compilers[i][0], compilers[i][1], "-fsyntax-only", "-Wall", "-Wextra",
                    "-Wshadow", "-pedantic", "-I", headers, "-I", tests, source);
        bool as_expected = complaint
                               ? run.status == 1 && g_regex_match_simple(complaint, run.err, 0, 0)
                               : run.status == 0 && run.err[0] == '\0';
        cr_assert(as_expected, "%s on `%s`: %s", compilers[i][0], statements, run.err);
        g_free(source);
    }
    g_free(text);
}

#define AN_AWAIT "AWC_AWAIT(plain, operation(false, 0), NULL);"

Test(misuse, correct_code_compiles_without_a_warning)
{
    expect_compile("AWC_TRY(t) {" AN_AWAIT AN_AWAIT "} AWC_CATCH { AWC_RETHROW(t); } "
                   "AWC_FINALLY { switch (self->n) { case 1: break; } } AWC_END_TRY",
                   NULL);
}

Test(misuse, an_await_inside_a_switch_is_refused)
{
    const char *complaint = "CANNOT_BE_INSIDE_A_SWITCH";
    expect_compile("switch (self->n) { case 50: " AN_AWAIT " }", complaint);
    expect_compile("switch ((unsigned char)self->n) { default: " AN_AWAIT " }", complaint);
}

Test(misuse, a_plain_return_is_refused)
{
    expect_compile("if (self->n) return;", "error.*return");
    expect_compile("if (self->n) return 1;", "error.*awc_use_AWC_RETURN");
}

Test(misuse, a_return_from_finally_is_refused)
{
    expect_compile("AWC_TRY(t) {} AWC_FINALLY { AWC_RETURN(2); } AWC_END_TRY",
                   "cannot return from inside AWC_FINALLY");
}

Test(misuse, a_return_without_the_result_is_refused)
{
    expect_compile("if (self->n) AWC_RETURN_VOID;", "error.*awc_void");
}

Test(misuse, an_over_aligned_local_is_refused)
{
    expect_compile("} AWC_END_ASYNC AWC_ASYNC(job, wide, AWC_NO_PARAMS, AWC_NO_AWAITS, "
                   "AWC_LOCALS(char line __attribute__((aligned(64)));)) {",
                   "aligned only as malloc");
}
