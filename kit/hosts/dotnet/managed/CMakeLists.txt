awc_add_crossgen()

file(GLOB driver CONFIGURE_DEPENDS driver/*.cs)
awc_add_assembly(Awaitcheck.Driver HOSTED SOURCES ${driver})

file(GLOB generator CONFIGURE_DEPENDS generator/*.cs generator/roles/*.cs)
awc_add_assembly(Awaitcheck.Generator PROGRAM SOURCES ${generator} driver/Vocabulary.cs REFERENCES
  "${AWC_DOTNET_SDK}/Roslyn/bincore/Microsoft.CodeAnalysis.dll"
  "${AWC_DOTNET_SDK}/Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll")

awc_ship_files(${AWC_LIBEXEC}/dotnet BclAdapter.cs)

add_subdirectory(resolver)
add_subdirectory(rewriter)

file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.cs)
awc_add_assembly(Awaitcheck.Scenarios SOURCES ${scenarios} driver/ErrorText.cs driver/FolderContext.cs
  REFERENCES Awaitcheck.Hooks)
