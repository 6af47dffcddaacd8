using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Recognises a completion source: something that the kit can make, complete, and get an awaitable from.</summary>
internal sealed class Sources(MemberFinder members, bool isConventional)
{
    public static readonly string[] SucceedNames =
        ["SetResult", "TrySetResult", "SetValue", "TrySetValue", "Complete", "TryComplete", "SetCompleted", "Resolve", "TryResolve", "Fulfill", "Succeed", "Finish", "Deliver", "Emit", "Fire"];

    public static readonly string[] FailNames = ["SetException", "TrySetException", "SetError", "TrySetError", "Fail", "TryFail", "Reject", "TryReject", "Fault"];
    private static readonly string[] CancelNames = ["SetCanceled", "TrySetCanceled", "SetCancelled", "TrySetCancelled"];
    private static readonly string[] FactoryNames = ["Create", "Rent", "New", "Get", "Acquire", "Allocate"];
    private static readonly string[] TaskMethodNames = ["CreateTask", "GetTask", "AsTask", "AsValueTask", "ToValueTask", "GetValueTask", "WaitAsync"];

    private readonly World world = members.World;
    private readonly INamedTypeSymbol type = members.Type;

    /// <summary>One that is spelt as TaskCompletionSource is needs no trial.</summary>
    public static RoleShape? FindConventional(MemberFinder members) =>
        members.DeclaredRole is null && members.Type.IsReferenceType && members.World.IsOutward(members.Type) ? new Sources(members, true).Find() : null;

    public static RoleShape? FindAny(MemberFinder members) => new Sources(members, false).Find();

    /// <summary>True also if the kit cannot drive it.</summary>
    public static bool LooksLikeOne(World world, INamedTypeSymbol type) =>
        type.Methods(SucceedNames[..2]).Any() && type.Property("Task", "ValueTask") is { } task && Awaitable.Find(world, task.Type) is not null;

    private RoleShape? Find()
    {
        Callable? succeed = Members("succeed", isConventional ? SucceedNames[..2] : SucceedNames).FirstOrDefault(method => Succeeding(method, "") is not null);
        if (succeed is null || type.IsRefLikeType || type.Methods("AwaitOnCompleted").Any() || type.MemberNames.Contains("AwaitOnCompleted"))
        {
            return null;
        }
        ITypeSymbol? value = ValueOf(succeed);
        Callable? fail = Members("fail", isConventional ? FailNames[..2] : FailNames).Append(succeed).FirstOrDefault(method => Failing(method) is not null);
        if ((fail is null && HasWayToFail() && members.DeclaredRole is null) || Creation() is not var (creation, isPooled, isSerial)
            || TasksOf(value).FirstOrDefault(task => Awaitable.Find(world, task.Returns!) is { Fault: null } awaitable
                && (value is null ? awaitable.IsValueless : value.Is(awaitable.ResultType))) is not { } task)
        {
            return null;
        }
        string cancel = Cancelling(Members("cancel", CancelNames)) is { } call ? $"if (error is OperationCanceledException cancellation) {call}; else " : "";
        string? answer = TryCompletion(value, fail is not null);
        var source = new Source(task.Returns!, value, true, Fill($$"""
            object source = Source ??= {{creation}};
            Task = {{task.Code}};
            KeepSource(number => {{Succeeding(succeed, Source.Result(value))}}, {{(fail is null ? "null" : $"error => {{ {cancel}{Failing(fail)}; }}")}});
            """, "source"))
        {
            CanFail = fail is not null,
            IsSerial = isSerial,
            TryCode = answer is null ? null : Fill(answer, "Source"),
            // What comes from a factory may belong to its pool again once it has been read.
            ResetCode = isPooled || Resetting(task) is not { } reset ? null : Fill(reset, "Source"),
        };
        return new RoleShape(Role.Source, !isConventional) { Source = source, Overloads = answer is null || fail is null || isSerial ? [] : [.. Guards(creation, value, answer)] };
    }

    private string Fill(string code, string boxed) => MemberCode.Fill(code, MemberCode.Unboxed(type, boxed));

    private IEnumerable<Callable> Members(string part, string[] names) =>
        members.Members(type, part, names).Where(method => !isConventional || method.Method.DeclaredAccessibility == Accessibility.Public);

    private bool IsError(IParameterSymbol parameter) => parameter.Type.Is(world.Exception) && !(parameter.Ordinal == 0 && parameter.OriginalDefinition.Type is ITypeParameterSymbol);

    private ITypeSymbol? ValueOf(Callable method) => method.Parameters.FirstOrDefault() is { } first && !IsError(first)
        && (members.Argument is { } argument ? first.Type.Is(argument) : first.Type.SpecialType == SpecialType.System_Int32) ? first.Type : null;

    // One method may take both a result and an exception.
    private string? Succeeding(Callable method, string result) =>
        (members.Argument is not null && type.Arity > 0 && ValueOf(method) is null) || (isConventional && method.Parameters.Count() > (ValueOf(method) is null ? 0 : 1)) ? null
        : method.Call(special: parameter => IsError(parameter) ? "null" : parameter.Ordinal == 0 && ValueOf(method) is not null ? result : null);

    private string? Failing(Callable method) => !method.Parameters.Any(IsError) ? null
        : method.Call(special: parameter => IsError(parameter) ? "error" : parameter.Ordinal == 0 && ValueOf(method) is not null ? "default" : null);

    private static string? Cancelling(IEnumerable<Callable> methods) => methods.Where(method => method.Parameters.All(Callable.IsToken))
        .MaxBy(method => method.TakesToken)?.Call(special: _ => "cancellation.CancellationToken");

    // To take such a source for one that cannot fail would pass it with that path unchecked.
    private bool HasWayToFail() =>
        type.Lineage().SelectMany(part => part.GetMembers()).OfType<IMethodSymbol>().Any(method => method.IsReachable()
            && ((method.MethodKind == MethodKind.Ordinary && method.Name.Contains("Cancel", StringComparison.Ordinal))
                || method.Parameters.Any(parameter => parameter.Type.Name == "ExceptionDispatchInfo"
                    || (parameter.OriginalDefinition.Type is not ITypeParameterSymbol && parameter.Type.Lineage().Any(part => part.Is(world.Exception))))));

    private string? TryCompletion(ITypeSymbol? value, bool canFail)
    {
        IEnumerable<Callable> Answering(string part, string[] names) =>
            Members(part, [.. names.Where(name => name.StartsWith("Try", StringComparison.Ordinal))]).Where(method => method.Returns.IsBoolean());

        string? succeed = Answering("succeed", SucceedNames).Where(method => ValueOf(method).Is(value)).Select(method => Succeeding(method, Source.Result(value))).FirstOrDefault(code => code is not null);
        string? fail = Answering("fail", FailNames).Select(Failing).FirstOrDefault(code => code is not null);
        string cancel = Cancelling(Answering("cancel", CancelNames)) is { } call ? $"error is OperationCanceledException cancellation ? {call} : " : "";
        return succeed is null || !canFail ? succeed : fail is null ? null : $"error is null ? {succeed} : {cancel}{fail}";
    }

    private string? Resetting(Overload task) =>
        Members("reset", ["Reset"]).Select(method => method.Call()).FirstOrDefault(code => code is not null) is { } reset ? $"{reset}; return true;"
        : task.Name is "Version" or "ValueTask" or "Task" && task.Returns!.Name == "ValueTask" && type.AllInterfaces.Any(contract => contract.Name == "IValueTaskSource")
            ? $"return !Task.Equals({task.Code});"
            : null;

    // A pooled source has a factory or an owner, and may have a constructor that only they should call.
    private (string Code, bool IsPooled, bool IsSerial)? Creation()
    {
        static string? First(IEnumerable<Callable> makers) => makers.Select(maker => maker.Call()).FirstOrDefault(code => code is not null);

        return First(members.Factories(members.Declared("create") is { } name ? [name] : isConventional ? FactoryNames[..2] : FactoryNames)) is { } factory ? (factory, true, false)
            : !isConventional && FromOwner() is { } lent ? (lent, true, true)
            : First(members.Constructors().Where(maker => !isConventional || maker.Method.DeclaredAccessibility == Accessibility.Public)) is { } made ? (made, false, false)
            : null;
    }

    // A class that keeps one source in a field, and has a method that lends it out.
    private string? FromOwner() => world.Types
        .Where(owner => owner is { TypeKind: TypeKind.Class, IsAbstract: false, Arity: <= 1 } && owner.InstanceConstructors.Any(constructor => constructor.IsReachable() && constructor.Parameters.IsEmpty)
            && owner.GetMembers().Any(member => member is IFieldSymbol { IsStatic: false } kept && kept.Type.OriginalDefinition.Is(type.OriginalDefinition)) && !owner.Is(type.OriginalDefinition))
        .Select(owner => owner.With(members.Argument))
        .SelectMany(owner => owner.GetMembers().OfType<IMethodSymbol>())
        .Where(method => method is { IsStatic: false, MethodKind: MethodKind.Ordinary, Arity: 0, Parameters: [] } && method.IsReachable() && method.ReturnType.Is(type))
        .Select(method => $"Call.Owner(() => new {method.ContainingType.Code()}()).@{method.Name}()").FirstOrDefault();

    private IEnumerable<Overload> TasksOf(ITypeSymbol? value)
    {
        string? declared = members.Declared("task");
        if ((declared is null ? type.Property("Task", "ValueTask") : type.Property(declared)) is { } property && (!isConventional || property.IsPublic()))
        {
            yield return new Overload(Member.Wait, property.Name, $"$x.@{property.Name}", property.Type);
        }
        if (type.IsReferenceType && declared is null)
        {
            yield return new Overload(Member.Wait, "GetAwaiter", "$x", type);
        }
        string arity = value is null ? "" : "`1";
        INamedTypeSymbol valueTask = world.Core("System.Threading.Tasks.ValueTask" + arity).With(value);
        string? version = type.Property("Version", "Token") is { Type.SpecialType: SpecialType.System_Int16 } token ? $"$x.{token.Name}" : null;
        if (version is not null && type.Implements(world.Core("System.Threading.Tasks.Sources.IValueTaskSource" + arity).With(value)) && type.IsReferenceType)
        {
            yield return new Overload(Member.Wait, "Version", $"new {valueTask.Code()}($x, {version})", valueTask);
        }
        if (isConventional)
        {
            yield break;
        }
        foreach (Callable method in Members("task", TaskMethodNames).Where(method => method.Call() is not null))
        {
            yield return Overload.Calling(Member.Wait, method, method.Call()!);
        }
        if (version is not null && value is not null && type.Methods("GetStatus").Any(method => method.ReturnType.Name == "ValueTaskSourceStatus") && type.Methods("OnCompleted").Any(method => method.Parameters.Length == 4))
        {
            yield return new Overload(Member.Wait, "GetResult", $"new {valueTask.Code()}(new ForwardingSource<{value.Code()}>(token => $x.GetResult(token), token => $x.GetStatus(token), "
                + $"(next, state, token, flags) => $x.OnCompleted(next, state, token, flags)), {version})", valueTask);
        }
        foreach (Overload holder in Holders(version))
        {
            yield return holder;
        }
    }

    // The library's awaitables that are made from the source, and perhaps from its version.
    private IEnumerable<Overload> Holders(string? version) => world.Types
        .Where(holder => holder.Arity <= 1 && holder.InstanceConstructors.Any(constructor => constructor.Parameters is [_] or [_, _]) && type.IsReferenceType && Discovery.HasGetAwaiter(holder))
        .Select(holder => holder.With(members.Argument)).SelectMany(holder => holder.InstanceConstructors)
        .Where(constructor => constructor.IsReachable() && constructor.Parameters is [var first, ..] && first.Type.ContainingAssembly.Is(type.ContainingAssembly) && world.Converts(type, first.Type))
        .Select(Callable.Static).Select(maker => (maker, Code: maker.Call(special: parameter => parameter.Ordinal == 0 ? "$x" : parameter.Type.SpecialType == SpecialType.System_Int16 ? version : null)))
        .Where(pair => pair.Code is not null).Select(pair => Overload.Calling(Member.Wait, pair.maker, pair.Code!));

    // A task that takes a token or a timeout is a guard around the source's completion, which the kit's input stands for.
    private IEnumerable<Overload> Guards(string creation, ITypeSymbol? value, string answer)
    {
        if (value is { SpecialType: not SpecialType.System_Int32 })
        {
            return [];
        }
        return new[] { OverloadTraits.Token, OverloadTraits.Timeout }.SelectMany(traits => Members("task", TaskMethodNames)
            .Where(method => method.Call(traits) is not null && Awaitable.Find(world, method.Returns) is { Fault: null }).Take(1)
            .Select(method => Overload.Calling(Member.Guard, method, Fill($$"""
                ((Func<{{method.Returns.Code()}}>)(() =>
                {
                    object source = {{creation}};
                    var made = {{method.Call(traits)}};
                    var input = use.Inputs[0];
                    void Forward()
                    {
                        var Call = use.Call;
                        Exception error = input.IsCanceled ? new OperationCanceledException() : input.Exception?.InnerException;
                        long number = error is null ? input.Result : 0;
                        _ = {{answer}};
                    }
                    if (input.IsCompleted) Forward(); else input.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(Forward);
                    return made;
                }))()
                """, "source")) with
            { Traits = traits, Inputs = 1, Reading = Reading.Results }));
    }
}
