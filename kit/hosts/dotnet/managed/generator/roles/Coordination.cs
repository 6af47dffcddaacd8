using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Recognises events, semaphores and queues.</summary>
internal static class Coordination
{
    public static readonly string[] TellingNames = ["WaitAsync", "LockAsync", "EnterAsync", "AcquireAsync", "DequeueAsync", "TakeAsync"];

    private static readonly string[] LockNames =
    [
        "LockAsync", "EnterAsync", "AcquireAsync", "WriterLockAsync", "WriteLockAsync", "EnterWriteLockAsync", "AcquireWriteLockAsync", "AcquireWriterLockAsync",
        "WaitAsync", "Lock", "Enter", "Acquire", "Wait",
    ];

    private static readonly string[] ReadLockNames = ["ReaderLockAsync", "ReadLockAsync", "EnterReadLockAsync", "AcquireReadLockAsync", "AcquireReaderLockAsync"];

    private static readonly string[] SizeWords = ["count", "permit", "concurren", "max", "limit", "slot", "size", "capacity", "bound", "value", "initial"];

    private static readonly OverloadTraits[] WaitTraits = [0, OverloadTraits.Token, OverloadTraits.Timeout];

    public static RoleShape? FindSemaphore(MemberFinder members)
    {
        Overload[] makers = Makers(members, "CreateSemaphore", _ => true);
        if (makers is not [{ Returns: { } instance }, ..]
            || LockOf(members, instance, Member.Wait, members.Members(instance, "wait", LockNames), "release", "Release", "Exit", "Unlock", "ReleaseLock", "ReleaseWriteLock", "ReleaseWriterLock", "ExitWriteLock", "Increment") is not { } exclusive)
        {
            return null;
        }
        Overload[] shared = LockOf(members, instance, Member.WaitShared, members.Members(instance, "wait-shared", ReadLockNames), "release-shared", "ReleaseReadLock", "ReleaseReaderLock", "ExitReadLock", "Release") ?? [];
        // A lock's number is a hint to its pool, and a semaphore that is told nothing may start empty.
        Overload maker = shared.Length > 0 || instance.Name.Mentions("Lock", "Mutex") ? makers[0] : makers[^1];
        Overload[] attempt = exclusive[^1].Code.Contains("$h", StringComparison.Ordinal) ? [] : Simple(Member.TryWait,
            members.Members(instance, "try-wait", "TryAcquire", "TryEnter", "TryLock", "TryWait", "TryEnterWriteLock", "TryDecrement").Where(method => method.Returns.IsBoolean() && !method.TakesTimeout));
        Overload[] counted = maker.Traits == 0 || exclusive[^1].Code.Contains("$h", StringComparison.Ordinal) ? [] : Counted(members, instance, exclusive[0], exclusive[^1]);
        return Shape(members, Role.Semaphore, instance, null, [maker, .. exclusive, .. shared, .. attempt, .. counted]);
    }

    public static RoleShape? FindEvent(MemberFinder members)
    {
        Overload[] makers = Makers(members, "CreateEvent", _ => true);
        if (makers is not [{ Returns: { } instance }, ..])
        {
            return null;
        }
        List<Overload> waits = Waits(members, Member.Wait, members.Members(instance, "wait", "WaitAsync", "WaitOneAsync", "Wait"));
        if (Awaitable.Find(members.World, instance) is { Fault: null } own && (waits.Count == 0 || !own.IsOfTask))
        {
            waits = [new Overload(Member.Wait, "GetAwaiter", "$x", instance), .. waits.Where(wait => wait.Traits != 0)];
        }
        bool countsDown = makers[^1].Traits.HasFlag(OverloadTraits.Size)
            && (instance.Name.Mentions("Countdown", "Latch") || members.Declared("count-down") is not null || members.Hooks("CountDown").Any());
        Overload[] signal = countsDown ? Simple(Member.CountDown, members.Members(instance, "count-down", "Signal", "CountDown", "Decrement"))
            : makers[0].Traits == 0 ? Simple(Member.Set, members.Members(instance, "set", "Set", "TrySet", "Signal"))
            : [];
        if (waits.Count == 0 || signal.Length == 0)
        {
            return null;
        }
        bool isCertain = countsDown || members.DeclaredRole is not null || (signal[0].Name == "Set" && instance.Name.Mentions("Event"));
        return Shape(members, Role.Event, instance, null,
        [
            countsDown ? makers[^1] : makers[0],
            .. waits,
            signal[0] with { Traits = isCertain ? 0 : OverloadTraits.Ambiguous },
            .. countsDown ? Simple(Member.CountUp, members.Members(instance, "count-up", "TryAddCount", "AddCount")) : Simple(Member.Unset, members.Members(instance, "reset", "Reset")),
        ]);
    }

    public static RoleShape? FindQueue(MemberFinder members)
    {
        Overload[] makers = Makers(members, "CreateQueue", parameter => !parameter.Name.Mentions("initial"));
        if (makers is not [{ Returns: { } instance }, ..] || instance.Lineage().Any(part => part.Name == "Stream"))
        {
            return null;
        }
        // On a type with no such name, these would send something somewhere.
        bool isMailbox = instance.Name.Mentions("Queue", "Channel", "Mailbox", "Buffer");
        Callable[] takes = [.. members.Members(instance, "wait", ["DequeueAsync", "TakeAsync", "ReadAsync", "Dequeue", "Take", .. isMailbox ? ["ReceiveAsync", "Receive"] : Array.Empty<string>()])];
        List<Overload> waits = Waits(members, Member.Wait, takes);
        ITypeSymbol? item = waits.Count == 0 ? null : Awaitable.Find(members.World, waits[0].Returns!)!.ResultType;
        if (item is null || !(item.Is(members.Argument) || item.SpecialType is SpecialType.System_Int32 or SpecialType.System_Int64))
        {
            return null;
        }
        List<Overload> puts = Variants(Member.Put, [0, OverloadTraits.Token],
            members.Members(instance, "put", ["EnqueueAsync", "WriteAsync", "AddAsync", "PutAsync", .. isMailbox ? ["SendAsync", "Post", "Send"] : Array.Empty<string>(), "Enqueue", "Write", "Add", "Put", "TryEnqueue", "TryWrite", "TryAdd"])
                .Where(method => item.Is(method.Parameters.FirstOrDefault()?.Type)),
            (method, traits) => method.Call(traits, parameter => parameter.Is(method.Parameters.First()) ? "$n" : null));
        if (puts.Count == 0)
        {
            return null;
        }
        // A put that can neither wait nor refuse would block on a full queue, or drop the item.
        bool respectsBound = puts[0].Returns is { } answer && (answer.IsBoolean() || Awaitable.Find(members.World, answer) is not null);
        Overload[] usable = respectsBound ? makers : [makers[0] with { Code = makers[0].Code.Replace("$n", "1000", StringComparison.Ordinal), Traits = 0 }];
        OverloadTraits readers = instance.Name.Mentions("SingleConsumer", "SingleReader", "Mpsc", "Spsc") ? OverloadTraits.OneCaller : 0;
        OverloadTraits writers = instance.Name.Mentions("SingleProducer", "SingleWriter", "Spmc", "Spsc") ? OverloadTraits.OneCaller : 0;
        return Shape(members, Role.Queue, instance, item,
        [
            .. usable,
            .. waits.Where(wait => item.Is(Awaitable.Find(members.World, wait.Returns!)!.ResultType)).Select(wait => wait with { Reading = Reading.Item, Traits = wait.Traits | readers }),
            .. puts.Select(put => put with { Traits = put.Traits | writers }),
            .. TryTake(members, instance, item),
            .. Simple(Member.Complete, members.Members(instance, "complete", "Complete", "CompleteAdding", "TryComplete")),
        ]);
    }

    /// <summary>One that takes no size, if there is one; and then one that does.</summary>
    private static Overload[] Makers(MemberFinder members, string hookName, Func<IParameterSymbol, bool> mayBeSize)
    {
        bool IsSize(IParameterSymbol parameter) => IsNumber(parameter) && (members.DeclaredRole is not null || (parameter.Name.Mentions(SizeWords) && mayBeSize(parameter)));
        string? Flag(IParameterSymbol parameter) => parameter.Type.IsBoolean() && !parameter.IsOptional ? "false" : null;

        return [.. Variants(Member.Create, [0, OverloadTraits.Size], members.Makers(hookName), (maker, traits) =>
            traits == 0 ? (maker.Parameters.Any(IsSize) ? null : maker.Call(special: Flag))
            : maker.Parameters.Any(IsSize) ? maker.Call(special: parameter => IsSize(parameter) ? "$n" : Flag(parameter)) : null, ofOneName: false)];
    }

    /// <summary>For each set of traits, the first overload that can be called so.</summary>
    private static List<Overload> Variants(Member member, OverloadTraits[] wanted, IEnumerable<Callable> methods, Func<Callable, OverloadTraits, string?> call, bool ofOneName = true)
    {
        Callable[] all = [.. methods];
        string? name = all.FirstOrDefault(method => call(method, 0) is not null)?.Name;
        return [.. wanted.SelectMany(traits => all.Where(method => (!ofOneName || method.Name == name) && call(method, traits) is not null).Take(1)
            .Select(method => Overload.Calling(member, method, call(method, traits)!) with { Traits = traits }))];
    }

    private static List<Overload> Waits(MemberFinder members, Member member, IEnumerable<Callable> methods) => Variants(member, WaitTraits,
        methods.Where(method => Awaitable.Find(members.World, method.Returns) is { Fault: null }).OrderBy(method => method.TakesTimeout), (method, traits) => method.Call(traits));

    private static Overload[] Simple(Member member, IEnumerable<Callable> methods) => [.. Variants(member, [0], methods, (method, _) => method.Call())];

    private static IEnumerable<Overload> TryTake(MemberFinder members, ITypeSymbol instance, ITypeSymbol item) =>
        members.Members(instance, "try-wait", "TryDequeue", "TryRead", "TryTake", "TryReceive")
            .Where(method => method.Returns.IsBoolean() && method.Parameters.ToList() is [{ RefKind: RefKind.Out } only] && only.Type.Is(item)).Take(1)
            .Select(method => new Overload(Member.TryWait, method.Name, method.Call(special: _ => "out var item") + " ? (object)item : false", members.World.Compilation.ObjectType) { Reading = Reading.Item });

    /// <summary>The overloads of the first wait that has a way to release, and then that way; or null.</summary>
    private static Overload[]? LockOf(MemberFinder members, ITypeSymbol instance, Member member, IEnumerable<Callable> methods, string releasePart, params string[] releaseNames)
    {
        Member releasing = member == Member.Wait ? Member.Release : Member.ReleaseShared;
        Overload? byInstance = Simple(releasing, members.Members(instance, releasePart, releaseNames)).FirstOrDefault();
        bool isNamed = byInstance is not null && (members.Declared(releasePart) is not null || byInstance.Code.Contains("($x", StringComparison.Ordinal));
        foreach (IGrouping<string, Callable> overloads in methods.GroupBy(method => method.Name))
        {
            List<Overload> waits = Waits(members, member, overloads);
            ITypeSymbol? holder = waits.Count == 0 ? null : Awaitable.Find(members.World, waits[0].Returns!)!.ResultType;
            Overload? byHolder = holder is null || isNamed ? null : ReleaseOf(members.World, releasing, holder);
            if (holder is not null && (byHolder ?? byInstance) is { } release)
            {
                return [.. waits.Where(wait => byHolder is null || holder.Is(Awaitable.Find(members.World, wait.Returns!)!.ResultType)), release];
            }
        }
        return null;
    }

    /// <summary>The overloads that release several permits at once, and that wait for several.</summary>
    private static Overload[] Counted(MemberFinder members, ITypeSymbol instance, Overload wait, Overload release)
    {
        static bool IsCount(IParameterSymbol parameter) => IsNumber(parameter) && (parameter.Name.Mentions("count", "permit", "weight", "delta", "amount") || parameter.Name == "n");
        static string? Call(Callable method, OverloadTraits traits) => method.Parameters.Any(IsCount) ? method.Call(traits, parameter => IsCount(parameter) ? "$n" : null) : null;

        List<Overload> releases = Variants(Member.Release, [OverloadTraits.Size], members.Members(instance, "release", release.Name), Call);
        return releases.Count == 0 ? []
            : [.. releases, .. Variants(Member.Wait, [OverloadTraits.Size, OverloadTraits.Size | OverloadTraits.Token],
                members.Members(instance, "wait", wait.Name).Where(method => Awaitable.Find(members.World, method.Returns) is not null), Call)];
    }

    private static bool IsNumber(IParameterSymbol parameter) =>
        parameter.Type.SpecialType is SpecialType.System_Int32 or SpecialType.System_Int64 && !Callable.IsTimeout(parameter);

    private static Overload? ReleaseOf(World world, Member member, ITypeSymbol holder) =>
        holder.Implements(world.Core("System.IDisposable")) ? new Overload(member, "Dispose", "((global::System.IDisposable)$h).Dispose()", null)
        : holder.Implements(world.Core("System.IAsyncDisposable")) ? new Overload(member, "DisposeAsync", "((global::System.IAsyncDisposable)$h).DisposeAsync()", world.Core("System.Threading.Tasks.ValueTask"))
        : Simple(member, holder.Methods("Release", "Dispose").Select(method => new Callable(method, $"(({holder.Code()})$h).{method.Name}"))).FirstOrDefault();

    private static RoleShape Shape(MemberFinder members, Role role, ITypeSymbol instance, ITypeSymbol? item, List<Overload> overloads) => new(role, true)
    {
        Instance = instance,
        Item = item,
        Overloads = overloads,
        Source = PendingWait(members.World, item, overloads),
    };

    /// <summary>For the awaiter's rules: a wait on a new instance, which the next signal ends.</summary>
    private static Source? PendingWait(World world, ITypeSymbol? item, List<Overload> overloads)
    {
        Overload wait = overloads.First(overload => overload.Member == Member.Wait);
        Overload signal = overloads.First(overload => overload.Member is Member.Set or Member.CountDown or Member.Release or Member.Put);
        if (Awaitable.Find(world, wait.Returns!) is not { IsOfTask: false } awaitable)
        {
            return null;
        }
        static string Fill(Overload overload, string number) => MemberCode.Fill(overload.Code, "instance", number, "hold.GetAwaiter().GetResult()");
        string hold = signal.Member != Member.Release ? ""
            : $"var hold = Hold(); async global::System.Threading.Tasks.Task<object> Hold() {{ {(awaitable.IsValueless ? "" : "return ")}await {Fill(wait, "")}; return null; }}";
        return new Source(wait.Returns!, item, true, $$"""
            var instance = {{Fill(overloads[0], "1")}};
            {{hold}}
            Task = {{Fill(wait, "")}};
            KeepSource(number => { {{(hold == "" ? "" : "hold.Wait();")}} {{Fill(signal, Source.Result(item))}}; }, null);
            """);
    }
}
