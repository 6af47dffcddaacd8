/* The .deb, the tarball, CMake, pkg-config and the Action. */
#include "support.h"
#include "testing/dotnet.h"

static void copy_consumer(void)
{
    prepare(
        "cp -r \"$1/tools/packaging/tests/consumer/.\" \"$1/tools/packaging/starter/plugin.c\" ."
        "\nsed 's/AWAITED) & DONE/AWAITED) \\& 0/' plugin.c >broken.c");
}

/* Ends the test, as a skip, if there is no .NET SDK. */
static void check_an_assembly(const char *program)
{
    require_dotnet();
    prepare(COPY_BROKEN_JOB "sed -i '1i using System; using System.Threading.Tasks;' Job.cs");
    build_library("Acme.dll", read_file("Job.cs"), NULL);
    g_autofree char *script =
        g_strconcat(program, " run Acme.dll --checkers rules --rule task-exists-before-copy", NULL);
    expect_words(as_stranger(1, script), "FAIL  Acme.Job<T>  task-exists-before-copy");
}

Test(packages, the_deb_checks_a_plugin_and_an_assembly)
{
    if (!g_find_program_in_path("dpkg-shlibdeps"))
        cr_skip_test("dpkg-dev is not installed");
    copy_consumer();
    char *control = prepare("cpack --config \"$2/CPackConfig.cmake\" -G DEB -B \"$PWD/made\" "
                            "-D CPACK_DEBIAN_COMPRESSION_TYPE=zstd >&2\n"
                            "dpkg-deb --extract made/*.deb root\n"
                            "dpkg-deb --field made/*.deb\n"
                            "cd root/usr/share\n"
                            "ls man/man1/awaitcheck.1 bash-completion/completions/awaitcheck");
    expect_words(control, "libglib2.0-0");
    expect_words(control, "libyaml");
    expect_words(as_stranger(0, "test \"$(id -u)\" != 0; root/usr/bin/awaitcheck run plugin.c"),
                 "Passed: 1 subject");
    check_an_assembly("root/usr/bin/awaitcheck");
}

Test(packages, the_moved_tarball_serves_cmake_and_checks_an_assembly)
{
    copy_consumer();
    prepare(COPY_PACKAGES "tar -xf packages/*.tar.gz\n"
                          "mv awaitcheck-* 'moved café'");
    cr_assert_str_empty(
        prepare("ldd moved*/bin/awaitcheck | grep = | grep -Ev 'moved café|lib[cm].so' || true"));
    expect_words(prepare("cat moved*/share/doc/awaitcheck/licences/{README,LGPL-2.1}.txt"),
                 "libglib-2.0.so.0: ");
    char *dead_links = prepare("cd moved*/share/doc/awaitcheck; test -f README.md\n"
                               "grep -roP --include='*.md' '\\]\\(\\K(?!http)[^)#]+' . |\n"
                               "while IFS=: read -r page link; do\n"
                               "    test -e \"${page%/*}/$link\" || echo \"$page: $link\"\n"
                               "done");
    cr_assert_str_empty(dead_links, "%s", dead_links);
    char *log = as_stranger(0, "cmake -G Ninja -B out \"-DCMAKE_PREFIX_PATH=$PWD/moved café\"\n"
                               "cmake --build out\n"
                               "nm out/job.so | grep second_file_number\n"
                               "ctest --test-dir out --verbose");
    expect_words(log, "0 tests failed out of 5");
    expect_words(log, "exhausted");
    check_an_assembly("'moved café/bin/awaitcheck'");
}

Test(packages, fetchcontent_builds_it_without_its_tests)
{
    if (!g_file_test(AWC_SOURCE_DIR "/.git", G_FILE_TEST_EXISTS))
        cr_skip_test("the source is not a Git checkout");
    copy_consumer();
    prepare("mkdir origin\n"
            "git -C \"$1\" ls-files -z --cached --others --exclude-standard |\n"
            "    tar -C \"$1\" --null --ignore-failed-read -T - -c | tar -C origin -x\n"
            "cp \"$2\"/libexec/awaitcheck/dotnet/Mono.Cecil*.dll . || true\n"
            "cd origin\n"
            "git init -q -b main\n"
            "git add -A\n"
            "git -c user.name=test -c user.email=test@example.invalid commit -q -m all");
    char *log = as_stranger(0, "cmake -G Ninja -B out \"-DFROM_GIT=file://$PWD/origin\" "
                               "\"-DAWAITCHECK_CECIL_DIR=$PWD\"\n"
                               "cmake --build out\n"
                               "rm -rf origin out/_deps/awaitcheck-src\n"
                               "ctest --test-dir out --output-on-failure");
    expect_words(log, "0 tests failed out of 5");
    check_an_assembly("out/_deps/awaitcheck-build/bin/awaitcheck");
}

Test(packages, pkg_config_builds_a_plugin_and_a_criterion_suite)
{
    copy_consumer();
    prepare("cmake --install \"$2\" --prefix usr");
    as_stranger(0, "export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig\n"
                   "cc -c $(pkg-config --cflags awaitcheck) "
                   "$(pkg-config --variable=plugin_cflags awaitcheck) plugin.c\n"
                   "$(pkg-config --variable=plugin_cc awaitcheck) -c -O1 "
                   "$(pkg-config --cflags awaitcheck) plugin.c\n"
                   "cc -shared -pthread -o plugin.so plugin.o\n"
                   "flags=$(pkg-config --cflags --libs awaitcheck criterion)\n"
                   "cc -std=c11 -Wall -Wextra -Werror -o suite suite.c $flags\n"
                   "c++ -Wall -Wextra -Werror -fsyntax-only -x c++ suite.c $flags");

    /* Criterion would take itself for a worker of this test. */
    char *log = as_stranger(1, "env -u BXFI_MAP ./suite --verbose --color=never --filter "
                               "'*/@(late_subscriber_*|locals_survive|everything_was_checked)'");
    expect_words(log, "[PASS] good::locals_survive");
    expect_words(log, "[PASS] good::everything_was_checked");
    expect_words(log, "[SKIP] good::late_subscriber_is_queued");
    expect_words(log, "[FAIL] bad::late_subscriber_");
    cr_assert_null(strstr(log, "[FAIL] good::"), "%s", log);
    cr_assert_str_eq(as_stranger(0, "env -u BXFI_MAP ./suite --list | grep -vc ' tests$'"),
                     prepare("echo $((2 * $(usr/bin/awaitcheck rules | wc -l) + 2))"));
}

Test(packages, the_action_installs_its_package_checks_each_target_and_writes_the_summary)
{
    copy_consumer();
    prepare(COPY_PACKAGES "mv packages/*.tar.gz 'my package.tar.gz'; mv broken.c 'my broken.c'");
    g_autofree char *temporary = g_strconcat("RUNNER_TEMP=", test_folder(), "/runner", NULL);
    cli_result run = PROGRAM("env", temporary, "GITHUB_ACTIONS=true", "GITHUB_PATH=path",
                             "GITHUB_STEP_SUMMARY=summary", "AWAITCHECK_PACKAGE=my package.tar.gz",
                             "AWAITCHECK_ARGUMENTS=--checkers\nrules",
                             "AWAITCHECK_TARGETS=plugin.c\n  my broken.c\n",
                             AWC_SOURCE_DIR "/tools/packaging/action.sh");
    assert_status(run, 1);
    expect_words(run.out, "\n::error file=my broken.c,line=");
    expect_words(prepare("cat summary"), "in 1 of 2 subjects");
    expect_words(prepare("cat path"), "/runner/awaitcheck/bin\n");
}
