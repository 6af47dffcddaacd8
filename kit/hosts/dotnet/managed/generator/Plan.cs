using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>One pair of generated classes. The suffix makes their names generic, or names a result type.</summary>
internal sealed record Unit(Binding Binding, string Suffix)
{
    public const string Generic = "<T>";
}

/// <summary>What can be checked of one subject, and what code that takes.</summary>
internal sealed class Plan
{
    private readonly World world;

    public Plan(World world, Candidate candidate, int index)
    {
        (this.world, Candidate, Index) = (world, candidate, index);
        Adapters = [.. world.Adapters.Where(adapter => adapter.Adapts(candidate.Name))];
        if (candidate.Builder.MissingAssembly() is { } missing)
        {
            CannotDrive(NeedsAssembly(missing));
        }
        else if (candidate.Kind == Kind.TaskType && BuilderShape.AttributeFault(candidate) is var (shape, text))
        {
            Faults[shape] = text;
        }
        else if (HasBuilder && (candidate.Type.Arity > 1 || candidate.Type.ContainingType?.IsGenericType == true))
        {
            CannotDrive("it has type parameters other than that of its result, and the kit cannot choose their arguments");
        }
        else if (candidate.Type.IsGenericType)
        {
            PlanGeneric();
        }
        else
        {
            PlanNonGeneric();
        }

        if (world.Target.Request.DeclarationOf(candidate.Name) is { } declaration)
        {
            Declarations.Check(candidate, declaration, Default);
        }
        if (Default is not null and not { Shape: not null, Source: null })
        {
            CheckAwaiter(Default);
        }
    }

    public Candidate Candidate { get; }

    public int Index { get; }

    public List<AdapterFile> Adapters { get; }

    /// <summary>A clause that says why it cannot be checked, or null.</summary>
    public string? Obstacle { get; private set; }

    public Dictionary<Shape, string> Faults { get; } = [];

    /// <summary>The subject with its default result type.</summary>
    public Binding? Default { get; private set; }

    public string DefaultCodec { get; private set; } = "Codec.None";

    /// <summary>Empty if there is no code to run.</summary>
    public List<Unit> Units { get; } = [];

    public int ResultTypeBits { get; private set; } = 1;

    public World World => world;

    public bool HasBuilder => Candidate.Kind != Kind.Awaitable;

    /// <summary>What gives a method a builder that its return type does not name.</summary>
    public string? MethodAttribute => Candidate is { Kind: Kind.Builder, Type: var builder }
        ? $"[AsyncMethodBuilder(typeof({(builder.IsGenericType ? builder.ConstructUnboundGenericType() : builder).Code()}))]"
        : null;

    /// <summary>The compiler rejected the subject's async methods with this kind of machine.</summary>
    public void MethodsRejected(Form form, Diagnostic error)
    {
        var shape = new BuilderShape(world, Default!.Builder!, Default.Task!, Default.Argument);
        if (error.Id == "CS0012")
        {
            CannotDrive($"it needs an assembly that is not beside the target ({error.InWords()})");
        }
        else if (shape.MemberFault() is { } member)
        {
            Faults[Shape.Members] = member;
        }
        else if (Default.AwaitHook is null && shape.AwaiterRestriction() is { } restriction)
        {
            CannotDrive(restriction + "; give it an adapter with an Await hook (docs/adapters.md)");
        }
        else if (shape.MachineFault(form) is { } machine)
        {
            Faults[form == Form.Struct ? Shape.StructMachine : Shape.ClassMachine] = machine;
        }
        else
        {
            CannotDrive($"an async method that uses it does not compile ({error.InWords()})");
        }
    }

    public void CannotDrive(string reason)
    {
        Obstacle ??= reason;
        Units.Clear();
    }

    private static string NeedsAssembly(string name) => $"it needs the assembly {name}, which is not beside the target";

    private Binding Bind(ITypeSymbol? argument) => new(world, Candidate, Adapters, argument);

    private void PlanNonGeneric()
    {
        Default = Bind(null);
        Units.Add(new Unit(Default, "0"));
        if (Default.Result is not { } result)
        {
            return;
        }
        if (ResultTypes.Carriers(world, Adapters).FirstOrDefault(carrier => carrier.Type.Is(result)) is { } match)
        {
            DefaultCodec = match.Codec;
        }
        else
        {
            CannotDrive($"the kit cannot make a {result.Spelling()} without an adapter's hooks MakeResult and ReadResult (docs/adapters.md)");
        }
    }

    private void PlanGeneric()
    {
        Carrier[] carriers = [.. ResultTypes.Carriers(world, Adapters)];
        HashSet<ITypeSymbol> accepted = ResultTypes.Accepted(world, Candidate, [.. carriers.Select(carrier => carrier.Type)]);
        if (carriers.FirstOrDefault(carrier => accepted.Contains(carrier.Type)) is not { } best)
        {
            CannotDrive("none of the kit's result types meets its constraints, so it needs an adapter's hooks MakeResult and ReadResult (docs/adapters.md)");
            return;
        }
        Default = Bind(best.Type);
        DefaultCodec = Default.Result is null ? DefaultCodec : best.Codec;
        if (Default.Result is null || Default.Task is null || Default.Shape?.Role > Role.Source)
        {
            Units.Add(new Unit(Default, "0"));
            return;
        }

        (ResultType Kind, ITypeSymbol Type)[] others = ResultTypes.Others(world, Default.Task);
        accepted = ResultTypes.Accepted(world, Candidate, [.. others.Select(other => other.Type)]);
        Binding generic = Bind(world.Driver("Codec`1").TypeParameters[0]);
        bool isUniform = !ResultTypes.IsConstrained(Candidate) && IsLikeDefault(generic);
        Units.Add(isUniform ? new Unit(generic, Unit.Generic) : new Unit(Default, "0"));
        foreach ((ResultType kind, ITypeSymbol type) in others.Where(other => accepted.Contains(other.Type)))
        {
            if (!isUniform)
            {
                Binding closed = Bind(type);
                if (!IsLikeDefault(closed))
                {
                    continue;
                }
                Units.Add(new Unit(closed, $"{(int)kind}"));
            }
            ResultTypeBits |= 1 << (int)kind;
        }
    }

    // An extension GetAwaiter may exist for some type arguments only.
    private bool IsLikeDefault(Binding other) =>
        other.Awaitable?.GetAwaiter.OriginalDefinition.Name == Default!.Awaitable?.GetAwaiter.OriginalDefinition.Name
        && (other.Source is null) == (Default.Source is null);

    private void CheckAwaiter(Binding binding)
    {
        if ((binding.Task.MissingAssembly() ?? binding.Declared?.Awaiter.MissingAssembly()) is { } missing)
        {
            CannotDrive(NeedsAssembly(missing));
        }
        else if (Candidate.Kind == Kind.Builder && binding.Task is null)
        {
            Faults[Shape.Members] = $"{Candidate.Name}.Task is not a property.";
            Units.Clear();
        }
        else if (!HasBuilder && binding.Source is null)
        {
            CannotDrive(Candidate.Method is not null ? "the kit cannot make the arguments of any of its overloads"
                : Candidate.Type.IsStatic ? "the kit cannot make what its GetAwaiter extends by itself"
                : binding.Declared is not null || Sequences.IsOne(Candidate.Type) || Candidate.Type.AllInterfaces.Any(contract => contract.Name == "IValueTaskSource") ? "the kit cannot make one by itself"
                : "the kit cannot make one, or cannot tell which members end its waits");
        }
        else if (binding.Declared?.Fault is { } fault)
        {
            Faults[Shape.Awaiter] = fault;
        }
        else if (binding.Declared is null && (!HasBuilder || binding.ObserveHook is not null))
        {
            CannotDrive($"its adapter gives a {(binding.ObserveHook?.ReturnType ?? binding.Task)!.Spelling()}, which is not awaitable");
        }
        else if (binding is { Declared: null, Result: not null, Task: { } task })
        {
            Faults[Shape.CallersAwait] = $"{task.OriginalDefinition.Spelling()} carries a result but has no GetAwaiter, so no caller can await it. "
                + "If an extension in another assembly supplies one, name that assembly in the same run; if the result is read in "
                + "another way, give it an adapter with an Observe hook.";
        }
        else if (binding is { ObserveHook: null, Awaitable.HiddenMember: { } hidden } && HasBuilder && binding.Task!.OriginalDefinition.IsPublic())
        {
            Faults[Shape.CallersAwait] = hidden;
        }
    }
}
