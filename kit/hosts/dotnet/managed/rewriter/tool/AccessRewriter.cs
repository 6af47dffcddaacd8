using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Announces each load and store of memory that another thread could reach.</summary>
internal sealed class AccessRewriter(BodyEditor editor, AssemblySet assemblies)
{
    public void Rewrite(Instruction instruction)
    {
        switch (instruction.OpCode.Code)
        {
            case Code.Ldfld or Code.Stfld:
                InstanceField((FieldReference)instruction.Operand, instruction.OpCode == OpCodes.Stfld);
                break;
            case Code.Ldsfld or Code.Stsfld:
                StaticField((FieldReference)instruction.Operand, instruction.OpCode == OpCodes.Stsfld);
                break;
            case Code.Ldobj or (>= Code.Ldind_I1 and <= Code.Ldind_Ref):
                Indirect("Read", "reads {0}", TypeOf(instruction), []);
                break;
            case Code.Stobj or Code.Stind_I or (>= Code.Stind_Ref and <= Code.Stind_R8):
                Indirect("Write", "writes {0}", TypeOf(instruction), [TypeOf(instruction)]);
                break;
            case Code.Initobj:
                Indirect("Write", "clears {0}", TypeOf(instruction), []);
                break;
            case Code.Ldelem_Any or (>= Code.Ldelem_I1 and <= Code.Ldelem_Ref):
                Element(TypeOf(instruction), writes: false);
                break;
            case Code.Stelem_Any or (>= Code.Stelem_I and <= Code.Stelem_Ref):
                Element(TypeOf(instruction), writes: true);
                break;
        }
    }

    /// <summary>An access through the address that lies below the operands `above`. In `action`,
    /// {0} stands for what is accessed.</summary>
    public void Indirect(string hook, string action, TypeReference type, TypeReference[] above)
    {
        Operand address = editor.Stack[above.Length];
        if (address.Shape == Shape.LocalAddress)
            return;
        string target = address.Field != null ? SiteTable.NameOf(address.Field) : "a ref";
        TypeReference shown = address.Field != null ? Signatures.TypeOf(address.Field) : type;
        editor.WithOperandBelow(above, _ => Announce(
            hook, action.Replace("{0}", target, StringComparison.Ordinal), type, shown));
    }

    private void InstanceField(FieldReference field, bool writes)
    {
        Shape owner = editor.Stack[writes ? 1 : 0].Shape;
        TypeReference type = Signatures.TypeOf(field);
        // A struct that is on the evaluation stack is a copy, and a ref field is in a ref struct.
        bool isPrivate = owner == Shape.LocalAddress || type.IsByReference ||
                         AssemblySet.IsProbe(field.DeclaringType) ||
                         (field.DeclaringType.IsValueType && owner == Shape.Value && !writes);
        if (isPrivate || (!field.DeclaringType.IsValueType && IsConstant(field)))
            return;
        editor.WithOperandBelow(writes ? [type] : [], _ =>
        {
            editor.Emit(Instruction.Create(OpCodes.Ldflda, field));
            AnnounceField(field, writes);
        });
    }

    private void StaticField(FieldReference field, bool writes)
    {
        // The compiler's caches of delegates race by design, and are filled once a process.
        if (assemblies.Find(field) is not { } definition || IsConstant(field) ||
            StaticsRewriter.IsThreadStatic(definition) ||
            StaticsRewriter.IsGenerated(definition.DeclaringType))
            return;
        editor.Emit(Instruction.Create(OpCodes.Ldsflda, field));
        AnnounceField(field, writes);
    }

    private void Element(TypeReference type, bool writes)
    {
        TypeReference index = editor.Types.IntPtr;
        editor.WithOperandBelow(writes ? [index, type] : [index], saved =>
        {
            editor.Emit(Instruction.Create(OpCodes.Ldloc, saved[0]));
            Announce(writes ? "WriteElement" : "ReadElement",
                     writes ? "writes an array element" : "reads an array element", type, type);
        });
    }

    private void AnnounceField(FieldReference field, bool writes)
    {
        TypeReference type = Signatures.TypeOf(field);
        Announce(writes ? "Write" : "Read",
                 (writes ? "writes " : "reads ") + SiteTable.NameOf(field), type, type);
    }

    private void Announce(string hook, string action, TypeReference type, TypeReference shown)
    {
        bool isPointer = type.IsPointer || type.IsFunctionPointer;
        editor.Emit(Instruction.Create(OpCodes.Sizeof, isPointer ? editor.Types.IntPtr : type));
        editor.EmitHook("Accesses." + hook, action, FormatOf(shown));
    }

    private bool IsConstant(FieldReference field) => assemblies.Find(field)?.IsInitOnly ?? false;

    private ValueFormat FormatOf(TypeReference type) => type.MetadataType switch
    {
        MetadataType.Boolean => ValueFormat.Boolean,
        (>= MetadataType.Char and <= MetadataType.UInt64) => ValueFormat.Integer,
        MetadataType.ValueType when assemblies.Find(type) is { IsEnum: true } =>
            ValueFormat.Integer,
        MetadataType.Class or MetadataType.Object or MetadataType.String or MetadataType.Array =>
            ValueFormat.Reference,
        MetadataType.GenericInstance when !type.IsValueType => ValueFormat.Reference,
        _ => ValueFormat.None,
    };

    // The type that an indirect load or store moves: its operand, or the end of its name.
    private TypeReference TypeOf(Instruction instruction) =>
        instruction.Operand as TypeReference ?? instruction.OpCode.Name.Split('.').Last() switch
        {
            "i1" or "u1" => editor.Types.Byte,
            "i2" or "u2" => editor.Types.Int16,
            "i4" or "u4" => editor.Types.Int32,
            "i8" => editor.Types.Int64,
            "r4" => editor.Types.Single,
            "r8" => editor.Types.Double,
            "i" => editor.Types.IntPtr,
            _ => editor.Types.Object,
        };
}
