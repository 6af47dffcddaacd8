using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A method or a constructor, and the code that calls it.</summary>
/// <param name="Target">The code before the parenthesis.</param>
/// <param name="Receiver">The first argument of a hook that stands for an instance's member, or null.</param>
internal sealed record Callable(IMethodSymbol Method, string Target, string? Receiver = null)
{
    private const string Threading = "global::System.Threading.";

    public string Name => Method.MethodKind == MethodKind.Constructor ? Method.ContainingType.Name : Method.Name;

    public ITypeSymbol Returns => Method.MethodKind == MethodKind.Constructor ? Method.ContainingType : Method.ReturnType;

    public IEnumerable<IParameterSymbol> Parameters => Method.Parameters.Skip(Receiver is null ? 0 : 1);

    public bool TakesToken => Parameters.Any(IsToken);

    public bool TakesTimeout => Parameters.Any(IsTimeout);

    public static Callable Static(IMethodSymbol method) =>
        new(method, method.MethodKind == MethodKind.Constructor ? $"new {method.ContainingType.Code()}" : method.Code());

    public static bool IsToken(IParameterSymbol parameter) => parameter.Type.Name == "CancellationToken";

    public static bool IsTimeout(IParameterSymbol parameter) => parameter.Type.Name == "TimeSpan"
        || (parameter.Type.SpecialType == SpecialType.System_Int32 && parameter.Name.Mentions("timeout", "millisecond", "delay"));

    /// <summary>The call, or null if it needs an argument that the kit will not invent.</summary>
    /// <param name="special">The argument that the role gives a parameter, or null.</param>
    public string? Call(OverloadTraits traits = default, Func<IParameterSymbol, string?>? special = null)
    {
        if ((traits.HasFlag(OverloadTraits.Token) && !TakesToken) || (traits.HasFlag(OverloadTraits.Timeout) && !TakesTimeout))
        {
            return null;
        }
        List<string> arguments = Receiver is null ? [] : [Receiver];
        bool isNamed = false;
        foreach (IParameterSymbol parameter in Parameters)
        {
            string? argument = special?.Invoke(parameter) ?? (parameter.RefKind is RefKind.None or RefKind.In ? Usual(parameter, traits) : null);
            if (argument is null && !parameter.IsOptional)
            {
                return null;
            }
            isNamed |= argument is null;
            if (argument is not null)
            {
                arguments.Add(isNamed ? $"@{parameter.Name}: {argument}" : argument);
            }
        }
        return $"{Target}({string.Join(", ", arguments)})";
    }

    private static string? Usual(IParameterSymbol parameter, OverloadTraits traits)
    {
        if (IsToken(parameter))
        {
            return traits.HasFlag(OverloadTraits.Token) ? "$s.Token" : parameter.IsOptional ? null : Threading + "CancellationToken.None";
        }
        if (IsTimeout(parameter))
        {
            bool isSpan = parameter.Type.Name == "TimeSpan";
            return traits.HasFlag(OverloadTraits.Timeout) ? (isSpan ? "global::System.TimeSpan.FromMinutes(1)" : "60000")
                : Threading + (isSpan ? "Timeout.InfiniteTimeSpan" : "Timeout.Infinite");
        }
        // With these an awaitable does what a plain await does, and never skips its work.
        return parameter.Type.SpecialType == SpecialType.System_Boolean && parameter.Name.Mentions("context", "yield") ? "true" : null;
    }
}
