using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A way to make a task that is not an async method.</summary>
/// <param name="Value">What the source is given to succeed with, or null.</param>
/// <param name="Code">The body of Handle.MakeSource.</param>
internal sealed record Source(ITypeSymbol Task, ITypeSymbol? Value, bool IsControlled, string Code)
{
    public static readonly string[] HookNames = ["Source*", "SerialSource*", "CancellableSource*"];

    /// <summary>The value of Handle.TryFinishSource, or null if the source gives no answers.</summary>
    public string? TryCode { get; init; }

    /// <summary>The body of Handle.ResetSource, or null.</summary>
    public string? ResetCode { get; init; }

    public bool CanFail { get; init; }

    public bool CanSucceed { get; init; } = true;

    /// <summary>It serves one operation at a time.</summary>
    public bool IsSerial { get; init; }

    /// <summary>An adapter's hook returns a task that finishes by itself, (task, succeed), (task, succeed, fail) or (task, cancel).</summary>
    public static Source FromHook(IMethodSymbol hook)
    {
        if (hook.ReturnType is not INamedTypeSymbol { IsTupleType: true, TupleElements: { Length: 2 or 3 } parts } || parts[1].Type.TypeKind != TypeKind.Delegate)
        {
            return new Source(hook.ReturnType, null, false, $"Task = {hook.Code()}();");
        }
        if (AdapterFile.IsNamed(hook, "CancellableSource*"))
        {
            return new Source(parts[0].Type, null, true, $"var parts = {hook.Code()}(); var cancel = parts.Item2; Task = parts.Item1; KeepSource(null, error => cancel());")
            {
                CanSucceed = false,
            };
        }
        IMethodSymbol?[] endings = [.. parts.Skip(1).Select(part => (part.Type as INamedTypeSymbol)?.DelegateInvokeMethod)];
        ITypeSymbol? value = endings[0]?.Parameters.FirstOrDefault()?.Type;
        bool canFail = endings.Length == 2;
        bool answers = endings.All(ending => ending?.ReturnType.SpecialType == SpecialType.System_Boolean);
        string source = $"(({hook.ReturnType.Code()})Source)";
        return new Source(parts[0].Type, value, true, $"""
            var parts = {hook.Code()}();
            var succeed = parts.Item2;
            {(canFail ? "var fail = parts.Item3;" : "")}
            {(answers ? "Source = parts;" : "")}
            Task = parts.Item1;
            KeepSource(number => succeed({Result(value)}), {(canFail ? "error => fail(error)" : "null")});
            """)
        {
            CanFail = canFail,
            IsSerial = AdapterFile.IsNamed(hook, "SerialSource*"),
            TryCode = answers ? $"{(canFail ? $"error is not null ? {source}.Item3(error) : " : "")}{source}.Item2({Result(value)})" : null,
        };
    }

    public static string Result(ITypeSymbol? value) => value is null ? "" : $"Call.Result<{value.Code()}>(number)";
}
