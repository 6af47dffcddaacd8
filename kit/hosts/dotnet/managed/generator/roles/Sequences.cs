using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Recognises an async enumerator or enumerable that is made from a producer or from another sequence.</summary>
internal static class Sequences
{
    /// <summary>The kit's producers. They count their own beginnings and ends.</summary>
    public const string Producers = """
        static async global::System.Collections.Generic.IAsyncEnumerable<int> Produce(
            Invocation use, [EnumeratorCancellation] global::System.Threading.CancellationToken token = default)
        {
            use.Producer.Starts++;
            try { foreach (var input in use.Inputs) yield return await input.WaitAsync(token).ConfigureAwait(false); }
            finally { use.Producer.Ends++; }
        }

        static async global::System.Collections.Generic.IAsyncEnumerable<int> ProduceNothing() { yield break; }

        sealed class Pusher(Invocation use) : IObservable<int>, IDisposable
        {
            int disposed;

            public IDisposable Subscribe(IObserver<int> observer)
            {
                use.Producer.Starts++;
                Push(observer);
                return this;
            }

            public void Dispose()
            {
                if (global::System.Threading.Interlocked.Exchange(ref disposed, 1) == 0) use.Producer.Ends++;
            }

            async void Push(IObserver<int> observer)
            {
                foreach (var input in use.Inputs)
                {
                    int item;
                    try { item = await input.ConfigureAwait(false); }
                    catch (Exception error) { observer.OnError(error); return; }
                    if (global::System.Threading.Volatile.Read(ref disposed) != 0) return;
                    observer.OnNext(item);
                }
                observer.OnCompleted();
            }
        }

        static global::System.Collections.Generic.IEnumerable<int> ProduceAtOnce(Invocation use)
        {
            use.Producer.Starts++;
            try { foreach (var input in use.Inputs) yield return input.GetAwaiter().GetResult(); }
            finally { use.Producer.Ends++; }
        }
        """;

    private static readonly string[] YieldNames = ["ReturnAsync", "YieldAsync", "YieldReturnAsync", "EmitAsync", "WriteAsync", "SendAsync", "OnNextAsync", "Return", "Yield", "Invoke"];

    public static bool IsOne(ITypeSymbol type) => type.AllInterfaces.Append(type).Any(contract => contract.Name is "IAsyncEnumerator" or "IAsyncEnumerable");

    public static RoleShape? Find(MemberFinder members)
    {
        World world = members.World;
        INamedTypeSymbol enumerator = world.Core("System.Collections.Generic.IAsyncEnumerator`1").Construct(world.Integer);
        INamedTypeSymbol enumerable = world.Core("System.Collections.Generic.IAsyncEnumerable`1").Construct(world.Integer);
        foreach (Callable maker in members.Makers("CreateSequence"))
        {
            bool isEnumerator = maker.Returns.Implements(enumerator) && !maker.Returns.Implements(enumerable);
            // One that joins several sequences gets its items from the last.
            IParameterSymbol? fed = maker.Parameters.LastOrDefault(parameter => Producer(world, parameter.Type) is not null);
            Overload? Creating(OverloadTraits traits)
            {
                (string Code, OverloadTraits Traits)? producer = null;
                string? made = maker.Call(maker.TakesToken ? traits : 0, parameter =>
                    parameter.Is(fed) ? (producer = Producer(world, parameter.Type))?.Code : parameter.Type.Is(enumerable) ? "ProduceNothing()" : null);
                if (made is null || producer is not var (_, shape) || !shape.HasFlag(traits) || (traits != 0 && isEnumerator && !maker.TakesToken))
                {
                    return null;
                }
                string code = isEnumerator ? $"({enumerator.Code()}){made}" : $"(({enumerable.Code()}){made}).GetAsyncEnumerator({(traits == 0 ? "" : "$s.Token")})";
                return new Overload(Member.Create, maker.Name, code, enumerator) { Traits = (shape & ~OverloadTraits.Token) | traits };
            }

            if ((isEnumerator || maker.Returns.Implements(enumerable)) && Creating(0) is { } plain)
            {
                return new RoleShape(Role.Sequence, true)
                {
                    Instance = enumerator,
                    Item = world.Integer,
                    Overloads = [plain, .. new[] { Creating(OverloadTraits.Token) }.OfType<Overload>(), .. MembersOf(world)],
                };
            }
        }
        return null;
    }

    private static Overload[] MembersOf(World world) =>
    [
        new(Member.MoveNext, "MoveNextAsync", "$x.MoveNextAsync()", world.Core("System.Threading.Tasks.ValueTask`1").Construct(world.Core("System.Boolean")))
        {
            Reading = Reading.Item,
            Result = "value ? (object)$x.Current : false",
        },
        new(Member.Dispose, "DisposeAsync", "$x.DisposeAsync()", world.Core("System.Threading.Tasks.ValueTask")),
    ];

    /// <summary>The argument, with Token among its traits if a token can reach it.</summary>
    private static (string Code, OverloadTraits Traits)? Producer(World world, ITypeSymbol parameter)
    {
        if (parameter is INamedTypeSymbol { DelegateInvokeMethod: { } body })
        {
            return Body(world, body);
        }
        return parameter is not INamedTypeSymbol { TypeArguments: [{ SpecialType: SpecialType.System_Int32 }] } ? null : parameter.Name switch
        {
            "IAsyncEnumerable" => ("Produce(use)", OverloadTraits.Token | OverloadTraits.Ambiguous),
            "IAsyncEnumerator" => ("Produce(use).GetAsyncEnumerator()", OverloadTraits.Ambiguous),
            "IObservable" => ("new Pusher(use)", OverloadTraits.Ambiguous),
            "IEnumerable" => ("ProduceAtOnce(use)", OverloadTraits.FinishedInputs | OverloadTraits.Ambiguous),
            _ => null,
        };
    }

    // An async lambda that is handed something to yield through, and perhaps a token.
    private static (string Code, OverloadTraits Traits)? Body(World world, IMethodSymbol body)
    {
        if (body.Parameters is not ([_] or [_, { Type.Name: "CancellationToken" }]) || body.ReturnType is not INamedTypeSymbol { Arity: 0 } task
            || Awaitable.Find(world, task) is null || body.Parameters[0].Type.Methods(YieldNames).FirstOrDefault(method =>
                method.Parameters is [{ Type.SpecialType: SpecialType.System_Int32 }, ..] && method.Parameters.Skip(1).All(other => other.IsOptional)
                && Awaitable.Find(world, method.ReturnType) is not null) is not { } yield)
        {
            return null;
        }
        bool takesToken = body.Parameters.Length == 2;
        string? token = takesToken ? "token" : body.Parameters[0].Type.Property("CancellationToken") is null ? null : "sink.CancellationToken";
        return ($$"""
            async (sink{{(takesToken ? ", token" : "")}}) =>
            {
                use.Producer.Starts++;
                try { foreach (var input in use.Inputs) await sink.{{yield.Name}}(await input{{(token is null ? "" : $".WaitAsync({token})")}}.ConfigureAwait(false)); }
                finally { use.Producer.Ends++; }
            }
            """, token is null ? 0 : OverloadTraits.Token);
    }
}
