file(GLOB resolver CONFIGURE_DEPENDS *.cs)
set(libraries NuGet.Common NuGet.Configuration NuGet.Frameworks NuGet.Packaging NuGet.Versioning
  Newtonsoft.Json System.IO.Hashing)
list(TRANSFORM libraries REPLACE ".+" "${AWC_DOTNET_SDK}/\\0.dll")
# CS1701 says that they were built for an older .NET.
awc_add_assembly(Awaitcheck.Resolver PROGRAM SOURCES ${resolver} REFERENCES ${libraries}
  OPTIONS -nowarn:1701)
awc_ship_files(${AWC_LIBEXEC}/dotnet Dependencies.proj Describe.targets Projects.proj)
