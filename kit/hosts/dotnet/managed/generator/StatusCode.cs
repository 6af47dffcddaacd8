using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>
/// Writes the expression for a task's status, if it has one that tells cancelled from faulted.
/// Only finished tasks are asked, and never through the awaiter, which may allow one poll only.
/// </summary>
internal static class StatusCode
{
    public static string? ByConvention(ITypeSymbol task)
    {
        if (task.Flag("IsCanceled", "IsCancelled") is { } cancelled && task.Flag("IsFaulted", "IsFailed") is { } faulted)
        {
            return $"Task.{cancelled.Name} ? Status.Cancelled : Task.{faulted.Name} ? Status.Faulted : Status.Succeeded";
        }
        return task.Property("Status", "State") is { } property ? FromEnum($"Task.{property.Name}", property.Type)
            : task.Methods("GetStatus").FirstOrDefault(method => method.Parameters.IsEmpty) is { } getter ? FromEnum("Task.GetStatus()", getter.ReturnType)
            : null;
    }

    public static string? FromEnum(string expression, ITypeSymbol type)
    {
        string? Member(params string[] names) => names.FirstOrDefault(name => !type.GetMembers(name).IsEmpty);

        return type.TypeKind == TypeKind.Enum && Member("Canceled", "Cancelled") is { } cancelled && Member("Faulted", "Failed", "Rejected", "Error") is { } faulted
            ? $"{expression} switch {{ {type.Code()}.{cancelled} => Status.Cancelled, {type.Code()}.{faulted} => Status.Faulted, _ => Status.Succeeded }}"
            : null;
    }
}
