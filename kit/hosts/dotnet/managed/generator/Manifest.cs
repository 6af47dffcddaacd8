using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Writes the list of subjects, which catalog.c turns into awc_subjects.</summary>
internal static class Manifest
{
    public static void Write(World world, List<Plan> plans)
    {
        Target target = world.Target;
        Dictionary<string, Plan> generic = plans.Where(plan => plan.Candidate.Type.Arity == 1 && plan is { HasBuilder: true, Units.Count: > 0, Faults.Count: 0 })
            .DistinctBy(plan => plan.Candidate.Type.FullMetadataName()).ToDictionary(plan => plan.Candidate.Type.FullMetadataName());
        Write(target, [.. plans.Select(plan => Fields(target, plan, plan.HasBuilder ? generic.GetValueOrDefault(plan.Candidate.Type.FullMetadataName() + "`1") : null))]);
    }

    public static void Write(Target target, List<IEnumerable<(string Key, object Value)>> subjects)
    {
        IEnumerable<string> lines = subjects.SelectMany(fields => fields)
            .Select(field => $"{field.Key}\t{string.Concat($"{field.Value}".Select(letter => char.IsControl(letter) ? ' ' : letter))}");
        File.WriteAllLines(Path.Join(target.Request.Output, "subjects"), lines.Prepend($"{subjects.Count}"));
    }

    private static IEnumerable<(string Key, object Value)> Fields(Target target, Plan plan, Plan? twin)
    {
        yield return ("subject", plan.Candidate.Name);
        INamedTypeSymbol? builder = plan.Candidate.Builder?.OriginalDefinition;
        if (((builder is null ? null : target.Locate(builder)) ?? target.Locate(plan.Candidate.Type)) is var (file, line))
        {
            yield return ("file", file);
            yield return ("line", line);
        }
        foreach (string place in MemberPlaces.Of(plan))
        {
            yield return ("member", place);
        }
        if (plan is { Candidate.Kind: Kind.Builder or Kind.VoidBuilder, Candidate.Type: var type })
        {
            yield return ("returns", type.Property("Task")?.Type.Spelling() ?? "void");
        }
        if (plan.MethodAttribute is { } attribute)
        {
            yield return ("attribute", attribute.Replace("global::", "", StringComparison.Ordinal));
        }
        yield return ("standing", (int)StandingOf(plan));
        if (plan.Obstacle is { } reason)
        {
            yield return ("reason", reason);
        }
        if (plan is { HasBuilder: true, Default: { Awaitable: null, Result: null } binding } && !plan.Faults.ContainsKey(Shape.Awaiter))
        {
            yield return ("fire-and-forget", binding.FireAndForgetReason);
        }
        yield return ("types", plan.Units.Count == 0 ? 0 : plan.ResultTypeBits);
        foreach ((Shape shape, string text) in plan.Faults)
        {
            yield return ($"fault {(int)shape}", text);
        }
        if (twin is not null && plan.Default?.Awaitable is not null && twin.Default!.Awaitable is not null)
        {
            yield return ("twin", twin.Index);
            yield return ("feature", "TWIN");
        }
        foreach ((string feature, _) in Features(plan).Where(feature => feature.IsPresent))
        {
            yield return ("feature", feature);
        }
        foreach ((string name, _) in plan.Default?.Awaitable is null ? [] : HandleCode.Ways(plan.Default))
        {
            yield return ("consumer", name);
        }
        yield return ("role", (int)RoleOf(plan));
        foreach (Overload overload in plan.Default?.Shape?.Overloads ?? [])
        {
            yield return ("overload", $"{(int)overload.Member} {(int)overload.Traits} {overload.Inputs} {overload.Name} {MemberCode.Listing(plan.World, overload)}");
        }
    }

    private static Role RoleOf(Plan plan) => plan.Default?.Shape?.Role
        ?? (!plan.HasBuilder ? (plan.Default?.Source is { IsControlled: false } ? Role.Switch : Role.Source)
        : Features(plan).Contains(("FIRE_AND_FORGET", true)) ? Role.FireAndForget : Role.TaskType);

    private static Standing StandingOf(Plan plan)
    {
        // An adapter shows that its type is wanted, and a role is confirmed by a trial.
        bool isWanted = plan.World.IsOutward(plan.Candidate.Type) || plan.Adapters.Count > 0 || !plan.HasBuilder;
        return plan.Obstacle is null ? (isWanted ? Standing.Checkable : Standing.Internal)
            : (plan.HasBuilder && isWanted) || (plan.Adapters.Count > 0 && plan.Default is { Source: not null } or { Shape: not null }) ? Standing.Undrivable
            : Standing.NeedsSource;
    }

    private static (string Name, bool IsPresent)[] Features(Plan plan)
    {
        Binding? binding = plan.Default;
        bool hasAwaiter = binding is null || binding.Awaitable is not null || plan.Faults.ContainsKey(Shape.Awaiter);
        bool hasResult = binding is null ? plan.Candidate.Type.Arity > 0 : binding.Result is not null;
        bool canSucceed = binding?.Source?.CanSucceed != false;
        return
        [
            ("DECLARATIONS", true),
            ("COLLECTED", true),
            ("EXCEPTIONS", true),
            ("PLATFORM_TASKS", true),
            ("CONTEXT", true),
            ("SUPPRESS_FLOW", true),
            ("SYNC_CONTEXT", true),
            ("ALLOCATIONS", true),
            ("BUILDER", plan.HasBuilder),
            ("AWAITER", hasAwaiter),
            ("CLONE", hasAwaiter),
            ("FIRE_AND_FORGET", plan.HasBuilder && !hasAwaiter && !hasResult),
            ("SOURCE", binding?.Source is { } source && (source.IsControlled || !plan.HasBuilder)),
            ("FAILING_SOURCE", binding?.Source?.CanFail == true),
            ("SUCCESS", canSucceed),
            ("OVERLAP", binding?.Source?.IsSerial != true),
            ("VALUE_TASK_SOURCE", binding?.IsValueTaskSource == true),
            ("ANY_AWAITER", binding?.AwaitHook is null),
            ("GUESSED", binding?.Shape is { } shape && (shape.IsGuessed || (plan.Candidate.IsHeld && plan.World.Target.Request.DeclarationOf(plan.Candidate.Name) is null))),
            ("TRY_COMPLETION", binding?.Source?.TryCode is not null),
            ("RESET", binding?.Source?.ResetCode is not null),
            ("CONTROLLED", plan.HasBuilder || binding?.Source?.IsControlled == true),
            ("RESULT", hasResult),
            ("VALUELESS", !hasResult && canSucceed),
            ("CRITICAL", binding?.Awaitable?.IsCritical == true),
            ("STATUS", hasAwaiter && binding?.Status is not null),
            ("ADAPTED", plan.Adapters.Count > 0),
        ];
    }
}
