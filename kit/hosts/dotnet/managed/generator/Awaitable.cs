using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>How the compiler awaits a type.</summary>
internal sealed record Awaitable(World World, IMethodSymbol GetAwaiter)
{
    public ITypeSymbol Awaiter => GetAwaiter.ReturnType;

    public bool IsCritical => Awaiter.Implements(World.CompilerService("ICriticalNotifyCompletion"));

    /// <summary>The awaiter is that of the framework's Task, which needs no checking.</summary>
    public bool IsOfTask => Awaiter.Name == "TaskAwaiter" && Awaiter.ContainingAssembly.Is(World.Exception.ContainingAssembly);

    public bool IsValueless => GetResult?.ReturnsVoid != false;

    public ITypeSymbol? ResultType => GetResult?.ReturnType;

    /// <summary>A sentence that names what the awaiter lacks, or null.</summary>
    public string? Fault =>
        !Awaiter.Implements(World.CompilerService("INotifyCompletion")) ? $"The awaiter {Awaiter.OriginalDefinition.Spelling()} does not implement INotifyCompletion."
        : IsCompleted is null ? $"The awaiter {Awaiter.OriginalDefinition.Spelling()} has no readable property bool IsCompleted."
        : GetResult is null ? $"The awaiter {Awaiter.OriginalDefinition.Spelling()} has no GetResult method without parameters."
        : null;

    /// <summary>A sentence that names a member which another assembly could not call, or null.</summary>
    public string? HiddenMember =>
        new[] { GetAwaiter.ReducedFrom ?? GetAwaiter, IsCompleted?.GetMethod, GetResult }.FirstOrDefault(member => !member.IsPublic()) is { } hidden
            ? $"{hidden.ContainingType.OriginalDefinition.Spelling()}.{(hidden.AssociatedSymbol ?? hidden).Name} is not public, so no other assembly can await the task."
            : null;

    public bool IsAlwaysComplete =>
        IsCompleted?.GetMethod is { IsVirtual: false } getter && World.Target.ImageOf(getter)?.AlwaysReturnsTrue(getter) == true;

    private IPropertySymbol? IsCompleted => Awaiter.Flag("IsCompleted");

    private IMethodSymbol? GetResult => Awaiter.Methods("GetResult").FirstOrDefault(method => method.Parameters.IsEmpty);

    public static Awaitable? Find(World world, ITypeSymbol type)
    {
        IEnumerable<IMethodSymbol> extensions = world.ExtensionAwaiters
            .OrderBy(extension => !extension.Parameters[0].Type.OriginalDefinition.Is(type.OriginalDefinition))
            .Select(extension => extension.ReduceExtensionMethod(type)).OfType<IMethodSymbol>();
        // A public type's callers see only what is public.
        IMethodSymbol? method = type.Methods("GetAwaiter").Where(candidate => candidate.Parameters.IsEmpty).Concat(extensions)
            .OrderBy(candidate => type.IsPublic() && !(candidate.ReducedFrom ?? candidate).IsPublic()).FirstOrDefault();
        return method is null ? null : new Awaitable(world, method);
    }

    /// <summary>The code that gets the awaiter of <paramref name="operand"/>.</summary>
    public string Fetch(string operand) => GetAwaiter.ReducedFrom is { } extension
        ? $"{extension.ContainingType.Code()}.GetAwaiter({(extension.Parameters[0].RefKind == RefKind.Ref ? "ref " : "")}{operand})"
        : $"{operand}.GetAwaiter()";
}
