using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Enumeration;

namespace Awaitcheck.Generator;

/// <summary>An entry of the configuration.</summary>
internal abstract record Entry(string Pattern)
{
    public bool Matches(string subject) => FileSystemName.MatchesSimpleExpression(Pattern, subject, ignoreCase: false);
}

internal sealed record AdapterEntry(string Pattern, string Path) : Entry(Pattern);

/// <param name="Place">The file and line of the entry.</param>
internal sealed record Declaration(string Pattern, Role Role, string Place) : Entry(Pattern)
{
    /// <summary>From a part of the role, such as "try-wait", to a member's name.</summary>
    public Dictionary<string, string> Members { get; } = [];
}

/// <summary>The command line, which kit/hosts/dotnet/target writes: pairs of an option and its value.</summary>
internal sealed class Request
{
    public string Sdk { get; private set; } = "";

    public string Output { get; private set; } = "";

    /// <summary>The target as the user typed it.</summary>
    public string Name { get; private set; } = "";

    /// <summary>The files of one library.</summary>
    public List<string> Sources { get; } = [];

    /// <summary>Assemblies and conditional symbols that the sources and the adapters are compiled with.</summary>
    public List<string> References { get; } = [];

    public List<string> Defines { get; } = [];

    /// <summary>With none of these and no source, the target is the framework itself.</summary>
    public List<string> Assemblies { get; } = [];

    /// <summary>Files that may be dependencies, the preferred ones first.</summary>
    public List<string> Candidates { get; } = [];

    /// <summary>The assemblies of the run's other targets, which may extend this one's types.</summary>
    public List<string> Siblings { get; } = [];

    public List<AdapterEntry> Adapters { get; } = [];

    public List<Declaration> Declarations { get; } = [];

    /// <summary>The type to write an adapter for, in place of the code that checks the target.</summary>
    public string? AdapterFor { get; private set; }

    public bool FindsScenarios { get; private set; }

    public bool IsFramework => Sources.Count == 0 && Assemblies.Count == 0;

    /// <summary>A later entry wins.</summary>
    public Declaration? DeclarationOf(string subject) => Declarations.FindLast(declaration => declaration.Matches(subject));

    public static Request Parse(string[] arguments)
    {
        var request = new Request();
        string pattern = "", place = "";
        for (int i = 0; i + 1 < arguments.Length; i += 2)
        {
            string value = arguments[i + 1];
            switch (arguments[i])
            {
                case "--sdk": request.Sdk = value; break;
                case "--output": request.Output = value; break;
                case "--name": request.Name = value; break;
                case "--source": request.Sources.Add(value); break;
                case "--reference": request.References.Add(value); break;
                case "--define": request.Defines.Add(value); break;
                case "--assembly": request.Assemblies.Add(value); break;
                case "--candidate": request.Candidates.Add(value); break;
                case "--sibling": request.Siblings.Add(value); break;
                case "--pattern": pattern = value; break;
                case "--adapter": request.Adapters.Add(new AdapterEntry(pattern, value)); break;
                case "--place": place = value; break;
                case "--role": request.Declarations.Add(new Declaration(pattern, Enum.Parse<Role>(value, ignoreCase: true), place)); break;
                case "--member": request.Declarations[^1].Members[value.Split('=', 2)[0]] = value.Split('=', 2)[1]; break;
                case "--find":
                    request.FindsScenarios = value == "scenarios";
                    break;
                case "--adapter-for": request.AdapterFor = value; break;
                default: throw new InvalidDataException($"Unknown option {arguments[i]}.");
            }
        }
        return request;
    }
}
