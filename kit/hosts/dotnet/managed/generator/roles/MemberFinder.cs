using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Finds what plays each part of a role: an adapter's hook, a member that the configuration names, or one with a usual name.</summary>
internal sealed class MemberFinder(World world, INamedTypeSymbol type, string? methodName, Declaration? declaration, Func<string, IEnumerable<IMethodSymbol>> hooks)
{
    private static readonly string[] Sides = ["Reader", "Writer"];

    public World World => world;

    public INamedTypeSymbol Type => type;

    /// <summary>Of a subject that is a method.</summary>
    public string? MethodName => methodName;

    /// <summary>What a generic type has been given.</summary>
    public ITypeSymbol? Argument => type.AllTypeArguments().LastOrDefault();

    public Role? DeclaredRole { get; } = declaration?.Role ?? RoleHooks.Deciding.Where(pair => hooks(pair.Hook).Any()).Select(pair => (Role?)pair.Role).FirstOrDefault();

    public IEnumerable<IMethodSymbol> Hooks(string name) => hooks(name);

    /// <summary>The name that the configuration gives a part, such as "try-wait", or null.</summary>
    public string? Declared(string part) => declaration?.Members.GetValueOrDefault(part);

    /// <summary>The members of an instance $x, or of its Reader or Writer: those with the first names first, and the plainest overload first.</summary>
    public IEnumerable<Callable> Members(ITypeSymbol instance, string part, params string[] usualNames)
    {
        string hookName = string.Concat(part.Split('-').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));
        Callable[] hooked = [.. hooks(hookName).Where(hook => world.Converts(instance, hook.Parameters[0].Type)).Select(hook => new Callable(hook, hook.Code(), "$x"))];
        (string Code, ITypeSymbol Type)[] receivers =
            [("$x", instance), .. Sides.Select(side => instance.Property(side)).OfType<IPropertySymbol>().Select(side => ($"$x.{side.Name}", side.Type))];
        return hooked.Length > 0 ? Plainest(hooked) : (Declared(part) is { } name ? [name] : usualNames).SelectMany(usual =>
            Plainest(receivers.SelectMany(receiver => receiver.Type.Methods(usual).Select(method => new Callable(method, $"{receiver.Code}.@{method.Name}")))));
    }

    /// <summary>The ways to make an instance: the hooks of this name if there are any, and otherwise factories and constructors.</summary>
    public IEnumerable<Callable> Makers(string hookName) =>
        hooks(hookName).Select(Callable.Static).ToList() is { Count: > 0 } hooked ? Plainest(hooked)
        : Declared("create") is { } declared ? StaticMakers(name => name == declared)
        : Constructors().Concat(StaticMakers(name => name is "Create" or "CreateUnbounded" or "CreateBounded" or "Unbounded" or "Bounded"));

    /// <summary>The static methods of any of the target's types that return this one.</summary>
    public IEnumerable<Callable> StaticMakers(Func<string, bool> isWanted) => Plainest(world.StaticMethodsByResult[type.OriginalDefinition]
        .Where(method => isWanted(method.Name))
        .Select(method => method.ContainingType.With(Argument ?? world.Integer).GetMembers(method.Name).OfType<IMethodSymbol>().First(closed => closed.OriginalDefinition.Is(method)))
        .Select(method => method.Arity == 1 && Argument is { } argument ? method.Construct(argument) : Inputs.OverIntegers(world, method))
        .OfType<IMethodSymbol>().Where(method => method.ReturnType.Is(type)).Select(Callable.Static));

    public IEnumerable<Callable> Constructors() => type.IsAbstract || type.GetMembers().Any(member => member is IPropertySymbol { IsRequired: true } or IFieldSymbol { IsRequired: true }) ? [] : Plainest(type.InstanceConstructors
        .Where(constructor => constructor.IsReachable() && !(type.IsValueType && constructor.Parameters.IsEmpty && type.InstanceConstructors.Length > 1 && constructor.IsImplicitlyDeclared))
        .Select(Callable.Static));

    public IEnumerable<Callable> Factories(params string[] names) => names.SelectMany(name => Plainest(type.GetMembers(name).OfType<IMethodSymbol>()
        .Where(method => method is { IsStatic: true, Arity: 0, MethodKind: MethodKind.Ordinary } && method.IsReachable() && method.ReturnType.Is(type)).Select(Callable.Static)));

    private static IEnumerable<Callable> Plainest(IEnumerable<Callable> overloads) =>
        overloads.OrderBy(overload => overload.Method.DeclaredAccessibility != Accessibility.Public).ThenBy(overload => overload.Method.Parameters.Length);
}
