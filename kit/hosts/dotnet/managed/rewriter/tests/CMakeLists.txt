awc_add_assembly(CompileAll PROGRAM SOURCES CompileAll.cs FOLDER ${CMAKE_CURRENT_BINARY_DIR})
awc_add_test(rewriter SOURCES rewriter_test.c LIBRARIES awc_testing LABELS dotnet)
target_compile_definitions(test_rewriter PRIVATE COMPILE_ALL="${CompileAll_DLL}")
add_dependencies(test_rewriter CompileAll Awaitcheck.Rewriter Awaitcheck.Hooks)
