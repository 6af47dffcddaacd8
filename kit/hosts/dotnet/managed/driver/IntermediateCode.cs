using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Awaitcheck;

/// <summary>One IL instruction, with the member that it names, if any.</summary>
internal sealed record CodeStep(OpCode Code, MemberInfo? Member);

/// <summary>Reads the IL of loaded methods.</summary>
internal static class IntermediateCode
{
    private const byte TwoBytePrefix = 0xFE;

    private static readonly Dictionary<ushort, OpCode> Codes =
        typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => (ushort)code.Value);

    /// <summary>Members are those of generic definitions, so that each has one identity.</summary>
    public static List<CodeStep> Read(MethodBase method)
    {
        byte[] il = method.GetMethodBody()?.GetILAsByteArray() ?? [];
        List<CodeStep> steps = [];
        for (int at = 0; at < il.Length;)
        {
            OpCode code = Codes[(ushort)(il[at] == TwoBytePrefix ? (TwoBytePrefix << 8) | il[at + 1] : il[at])];
            at += code.Size;
            bool namesMember = code.OperandType is OperandType.InlineMethod or OperandType.InlineField;
            steps.Add(new CodeStep(code, namesMember ? Resolve(method, BitConverter.ToInt32(il, at)) : null));
            at += code.OperandType switch
            {
                OperandType.InlineNone => 0,
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                OperandType.InlineVar => 2,
                OperandType.InlineI8 or OperandType.InlineR => 8,
                OperandType.InlineSwitch => 4 + (4 * BitConverter.ToInt32(il, at)),
                _ => 4,
            };
        }
        return steps;
    }

    public static MemberInfo Definition(MemberInfo member) => member.Module.ResolveMember(member.MetadataToken)!;

    private static MemberInfo? Resolve(MethodBase user, int token)
    {
        try
        {
            MemberInfo? member = user.Module.ResolveMember(token, user.DeclaringType?.GetGenericArguments(), user.IsGenericMethod ? user.GetGenericArguments() : null);
            return member is not null && Library.Contains(member) && member.DeclaringType?.IsArray == false ? Definition(member) : null;
        }
        catch (Exception error) when (error is IOException or TypeLoadException or MissingMemberException or ArgumentException)
        {
            return null;
        }
    }
}
