using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Awaitcheck;

/// <summary>
/// Finds the static field behind an exception, where an application or an engine has to set it: the
/// throwing code reads it, and no code that the kit's methods and adapters can reach writes it.
/// </summary>
internal static class UnsetState
{
    private const int InliningDepth = 3;
    private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>A clause for the first of the errors that has such a field, or null.</summary>
    public static string? Explain(List<Exception> errors)
    {
        HashSet<MemberInfo>? written = null;
        foreach (Exception error in errors.ToArray().Select(error => error.GetBaseException()))
        {
            IEnumerable<StaticRead> reads = Stacks.FramesOf(error).Take(error is NullReferenceException ? 1 : InliningDepth)
                .SelectMany(frame => FieldsBehind(error, (MethodBase)IntermediateCode.Definition(frame.GetMethod()!), InliningDepth));
            if (reads.FirstOrDefault(read => !(written ??= WrittenFields()).Contains(read.Field)) is { } unset)
            {
                return $"it throws in {PlaceOf(error, unset.Reader)} ({Errors.InWords(error)}), because {Stacks.NameOf(unset.Reader)} reads {Stacks.NameOf(unset.Field)}, which "
                    + "nothing has set, so it needs its engine or loop: give it an adapter with an Initialize hook, and a Pump hook "
                    + "to run the loop (docs/adapters.md)";
            }
        }
        return null;
    }

    /// <summary>The library's innermost method on the error's stack, with its line if that is known.</summary>
    /// <param name="inlined">What to name if all of the library was inlined into the kit's method.</param>
    public static string PlaceOf(Exception error, MethodBase? inlined = null) =>
        Stacks.FramesOf(error).FirstOrDefault() is { } frame && frame.GetMethod() is { } method && method.DeclaringType?.Namespace != "Awaitcheck.Generated"
            ? Stacks.NameOf(method) + (frame.GetFileName() is { } file ? $" at {Path.GetFileName(file)}:{frame.GetFileLineNumber()}" : "")
            : inlined is null ? "its builder" : Stacks.NameOf(inlined);

    /// <summary>A null reference comes from a read that is not tested, and a deliberate throw from one that is.</summary>
    private static IEnumerable<StaticRead> FieldsBehind(Exception error, MethodBase method, int depth)
    {
        List<CodeStep> steps = IntermediateCode.Read(method);
        for (int i = 0; i < steps.Count; i++)
        {
            IEnumerable<CodeStep> next = steps.Skip(i + 1);
            if (StaticReadBy(steps[i]) is { } field && (error is NullReferenceException ? !IsTested(next) && !field.FieldType.IsValueType : IsTested(next) && LeadsToThrow(next)))
            {
                yield return new StaticRead(method, field);
            }
            else if (steps[i].Member is MethodBase callee && depth > 0 && StaticReadBy(steps[i]) is null)
            {
                foreach (StaticRead inner in FieldsBehind(error, callee, depth - 1))
                {
                    yield return inner;
                }
            }
        }
    }

    private static FieldInfo? StaticReadBy(CodeStep step) => step switch
    {
        { Member: FieldInfo field } when step.Code == OpCodes.Ldsfld => field,
        { Member: MethodInfo { IsStatic: true } getter } when IntermediateCode.Read(getter) is [var first, _] && first.Code == OpCodes.Ldsfld => first.Member as FieldInfo,
        _ => null,
    };

    // Unoptimized code keeps the value and the outcome of the test in locals first.
    private static bool IsTested(IEnumerable<CodeStep> next) =>
        next.FirstOrDefault(step => step.Code != OpCodes.Dup && step.Code != OpCodes.Ldnull && !step.Code.Name!.Contains("loc", StringComparison.Ordinal)) is { Code: var code }
        && (code.FlowControl == FlowControl.Cond_Branch || code == OpCodes.Ceq || code == OpCodes.Cgt_Un);

    private static bool LeadsToThrow(IEnumerable<CodeStep> next) =>
        next.SkipWhile(step => step.Code.FlowControl != FlowControl.Cond_Branch).Skip(1)
            .TakeWhile(step => step.Code.FlowControl is not (FlowControl.Cond_Branch or FlowControl.Return))
            .Any(step => step.Code == OpCodes.Throw || (step.Member is MethodBase helper && IntermediateCode.Read(helper) is [.., var last] && last.Code == OpCodes.Throw));

    /// <summary>A virtual method counts as reached with its type, and any other when it is named.</summary>
    private static HashSet<MemberInfo> WrittenFields()
    {
        HashSet<MemberInfo> written = [];
        HashSet<MemberInfo> seen = [];
        var pending = new Stack<MemberInfo>(Library.WaysIn().SelectMany(type => type.GetNestedTypes(Declared).Append(type)));
        while (pending.TryPop(out MemberInfo? member))
        {
            if (!seen.Add(member))
            {
                continue;
            }
            IEnumerable<MemberInfo?> reached = [member.DeclaringType];
            if (member is Type type)
            {
                reached = [type.TypeInitializer, .. type.GetMethods(Declared | BindingFlags.Instance).Where(method => method.IsVirtual)];
            }
            else if (member is MethodBase method)
            {
                List<CodeStep> steps = IntermediateCode.Read(method);
                written.UnionWith(steps.Where(step => step.Code == OpCodes.Stsfld || step.Code == OpCodes.Ldsflda).Select(step => step.Member).OfType<MemberInfo>());
                reached = reached.Concat(steps.Select(step => step.Member));
            }
            reached.OfType<MemberInfo>().ToList().ForEach(pending.Push);
        }
        return written;
    }

    private sealed record StaticRead(MethodBase Reader, FieldInfo Field);
}
