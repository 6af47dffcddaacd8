using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Announces each load and store of memory that another thread could reach. A load then
/// goes through the address that its hook returns. In an `action`, {0} stands for what is accessed.
/// </summary>
internal sealed class AccessRewriter(BodyEditor editor, AssemblySet assemblies, bool isFramework)
{
    private Traits Prefixed => editor.IsVolatile ? Traits.Volatile : Traits.None;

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
                Load("reads {0}", TypeOf(instruction), Prefixed);
                break;
            case Code.Stobj or Code.Stind_I or (>= Code.Stind_Ref and <= Code.Stind_R8):
                Store("Write", "writes {0}", TypeOf(instruction), Prefixed, [TypeOf(instruction)]);
                break;
            case Code.Initobj:
                Store("Write", "clears {0}", TypeOf(instruction), Traits.None, []);
                break;
            case Code.Ldelem_Any or (>= Code.Ldelem_I1 and <= Code.Ldelem_Ref):
                LoadElement(TypeOf(instruction));
                break;
            case Code.Stelem_Any or (>= Code.Stelem_I and <= Code.Stelem_Ref):
                StoreElement(TypeOf(instruction));
                break;
        }
    }

    /// <summary>A load through the address on top of the stack.</summary>
    public void Load(string action, TypeReference type, Traits traits)
    {
        if (editor.Stack[0].Shape != Shape.LocalAddress)
            AnnounceThrough(editor.Stack[0], "Read", action, type, traits);
    }

    /// <summary>A store or an update through the address that lies below the operands `above`.</summary>
    public void Store(string hook, string action, TypeReference type, Traits traits, TypeReference[] above)
    {
        Operand address = editor.Stack[above.Length];
        if (address.Shape == Shape.LocalAddress)
            return;
        editor.WithOperandBelow(above, _ => AnnounceThrough(address, hook, action, type, traits));
        editor.EmitCallAfter("Accesses.Written");
    }

    /// <summary>The same address is given to code that makes the access without a hook.</summary>
    public void Lend(bool writes, string action, TypeReference type, TypeReference[] above)
    {
        Operand address = editor.Stack[above.Length];
        if (address.Shape == Shape.LocalAddress)
            return;
        editor.WithOperandBelow(above, _ =>
        {
            AnnounceThrough(address, writes ? "Write" : "Read", action, type, Traits.Indirect);
            if (!writes)
                editor.Emit(Instruction.Create(OpCodes.Pop));
        });
    }

    private void InstanceField(FieldReference field, bool writes)
    {
        Operand owner = editor.Stack[writes ? 1 : 0];
        TypeReference type = Signatures.TypeOf(field);
        // A struct that is on the evaluation stack is a copy, and a ref field is in a ref struct.
        bool isPrivate = owner.Shape == Shape.LocalAddress || type.IsByReference ||
                         editor.Stack.IsUnpublished(owner) || AssemblySet.IsProbe(field.DeclaringType) ||
                         (field.DeclaringType.IsValueType && owner.Shape == Shape.Value && !writes);
        if (isPrivate || (!field.DeclaringType.IsValueType && assemblies.Find(field) is { IsInitOnly: true }))
            return;
        if (writes)
            editor.WithOperandBelow([type], _ => AnnounceField(OpCodes.Ldflda, field, writes));
        else
            AnnounceField(OpCodes.Ldflda, field, writes);
    }

    private void StaticField(FieldReference field, bool writes)
    {
        // The compiler's and the framework's caches race by design, and are filled once a process.
        if (!isFramework && assemblies.Find(field) is { IsInitOnly: false } definition &&
            !StaticsRewriter.IsThreadStatic(definition) && !StaticsRewriter.IsGenerated(definition.DeclaringType))
            AnnounceField(OpCodes.Ldsflda, field, writes);
    }

    private void AnnounceField(OpCode addressOf, FieldReference field, bool writes)
    {
        TypeReference type = Signatures.TypeOf(field);
        editor.Emit(Instruction.Create(addressOf, field));
        Announce(writes ? "Write" : "Read", (writes ? "writes " : "reads ") + SiteTable.NameOf(field), type, type, Prefixed);
        if (writes)
            editor.EmitCallAfter("Accesses.Written");
        else
            editor.Replace(OpCodes.Ldobj, Storable(type));
    }

    private void LoadElement(TypeReference type)
    {
        // With `readonly.` the array may have a more derived type of element.
        editor.Emit(Instruction.Create(OpCodes.Readonly));
        editor.Emit(Instruction.Create(OpCodes.Ldelema, type));
        Announce("Read", "reads an array element", type, type, Traits.None);
        editor.Replace(OpCodes.Ldobj, type);
    }

    private void StoreElement(TypeReference type)
    {
        editor.WithOperandBelow([editor.Types.IntPtr, type], saved =>
        {
            editor.Emit(Instruction.Create(OpCodes.Ldloc, saved[0]));
            Announce("WriteElement", "writes an array element", type, type, Traits.None);
        });
        editor.EmitCallAfter("Accesses.Written");
    }

    private void AnnounceThrough(Operand address, string hook, string action, TypeReference type, Traits traits)
    {
        string target = address.Variable != null
            ? SiteTable.NameOf(address.Variable).Replace(".get_", ".", StringComparison.Ordinal)
            : "a ref";
        Announce(hook, action.Replace("{0}", target, StringComparison.Ordinal), type,
                 address.Variable is FieldReference field ? Signatures.TypeOf(field) : type, traits);
    }

    private void Announce(string hook, string action, TypeReference type, TypeReference shown, Traits traits)
    {
        ValueFormat format = FormatOf(type);
        // The core library cannot call a generic hook through a pointer.
        bool asksAtRunTime = type.IsGenericParameter && !isFramework;
        if (format == ValueFormat.Reference)
            traits |= Traits.Reference;
        else if (format == ValueFormat.None && !type.IsPrimitive && !asksAtRunTime)
            traits |= Traits.MayHoldReferences;
        editor.Emit(Instruction.Create(OpCodes.Sizeof, Storable(type)));
        editor.EmitNumber((int)traits);
        if (asksAtRunTime)
            editor.EmitCall("Accesses.TraitsOf", type);
        editor.EmitHook("Accesses." + hook, action, FormatOf(shown));
    }

    private TypeReference Storable(TypeReference type) =>
        type.IsPointer || type.IsFunctionPointer ? editor.Types.IntPtr : type;

    private ValueFormat FormatOf(TypeReference type) => type.MetadataType switch
    {
        MetadataType.Boolean => ValueFormat.Boolean,
        (>= MetadataType.Char and <= MetadataType.UInt64) => ValueFormat.Integer,
        MetadataType.ValueType when assemblies.Find(type)?.IsEnum ?? assemblies.Load(type)?.IsEnum ?? false =>
            ValueFormat.Integer,
        MetadataType.Object or MetadataType.String or MetadataType.Array => ValueFormat.Reference,
        // A token does not say whether it names a struct.
        MetadataType.Class when !(assemblies.Find(type)?.IsValueType ?? assemblies.Load(type)?.IsValueType ?? true) =>
            ValueFormat.Reference,
        MetadataType.GenericInstance when !type.IsValueType => ValueFormat.Reference,
        _ => ValueFormat.None,
    };

    // The type that an indirect load or store moves: its operand, or the end of its name.
    private TypeReference TypeOf(Instruction instruction) =>
        instruction.Operand as TypeReference ?? instruction.OpCode.Name.Split('.').Last() switch
        {
            "i1" => editor.Types.SByte,
            "u1" => editor.Types.Byte,
            "i2" => editor.Types.Int16,
            "u2" => editor.Types.UInt16,
            "i4" or "u4" => editor.Types.Int32,
            "i8" => editor.Types.Int64,
            "r4" => editor.Types.Single,
            "r8" => editor.Types.Double,
            "i" => editor.Types.IntPtr,
            _ => editor.Types.Object,
        };
}
