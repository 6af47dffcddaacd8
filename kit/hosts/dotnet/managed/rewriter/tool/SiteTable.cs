using System;
using System.Globalization;
using System.IO;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>How a trace can show the value at a site.</summary>
internal enum ValueFormat
{
    None = '-',
    Boolean = 'b',
    Integer = 'i',
    Reference = 'r',

    /// <summary>Of a scenario, whose trace leaves the site out.</summary>
    Plumbing = 'p',

    /// <summary>Of a test framework, whose steps count as those of the call to it.</summary>
    Assertion = 'a',
}

/// <summary>Each line describes one site, counted from `first`: value format, action, method, file and line,
/// with tabs between them. kit/hosts/dotnet/worker/controller/sites.c reads it.</summary>
internal sealed class SiteTable(string folder, int first) : IDisposable
{
    private readonly StreamWriter writer = new(Path.Join(folder, "sites.tsv"));
    private int count;

    public int Add(ValueFormat format, string action, string method, SequencePoint? source)
    {
        writer.Write((char)format);
        WriteColumn(action);
        WriteColumn(method);
        WriteColumn(source?.Document.Url ?? "");
        WriteColumn((source?.StartLine ?? 0).ToString(CultureInfo.InvariantCulture));
        writer.Write('\n');
        return first + count++;
    }

    /// <summary>Such as "Box.SetResult": no namespace and no type parameters.</summary>
    public static string NameOf(MemberReference member)
    {
        TypeReference type = member.DeclaringType.GetElementType();
        string name = WrittenName(member.Name);
        // A state machine or a closure is named after the method that the user wrote.
        if (type.Name.StartsWith('<') && type.IsNested)
        {
            if (member is FieldReference)
                return type.Name.StartsWith("<>c", StringComparison.Ordinal) ? name : "machine." + name;
            if (!member.Name.StartsWith('<'))
                name = WrittenName(type.Name);
            type = type.DeclaringType;
        }
        return type.Name.Split('`')[0] + "." + name;
    }

    /// <summary>The same, except that the generated driver goes by the part that it plays.</summary>
    public static string RoleOf(MethodDefinition method)
    {
        if (!IsGeneratedByKit(method))
            return NameOf(method);
        return Signatures.Outermost(method.DeclaringType).Name.Contains("Methods", StringComparison.Ordinal)
            ? "async method"
            : "caller";
    }

    public static bool IsGeneratedByKit(MethodDefinition method) =>
        Signatures.Outermost(method.DeclaringType).Namespace == "Awaitcheck.Generated";

    public void Dispose() => writer.Dispose();

    // <Result>k__BackingField is Result, <>1__state is state, and Acme.IJob.Run is Run.
    private static string WrittenName(string name)
    {
        if (name.StartsWith("<>", StringComparison.Ordinal))
        {
            int suffix = name.IndexOf("__", StringComparison.Ordinal);
            return suffix < 0 ? name : name[2] == 'u' ? "awaiter" : name[(suffix + 2)..];
        }
        int close = name.IndexOf('>', StringComparison.Ordinal);
        if (name.StartsWith('<') && close > 0)
            return name[1..close];
        return name is ".ctor" or ".cctor" ? name[1..] : name[(name.LastIndexOf('.') + 1)..];
    }

    private void WriteColumn(string text)
    {
        writer.Write('\t');
        writer.Write(text.Replace('\t', ' ').Replace('\n', ' ').Replace('\0', ' '));
    }
}
