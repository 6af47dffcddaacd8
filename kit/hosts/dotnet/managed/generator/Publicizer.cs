using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>
/// Shows the compiler a target whose internals are public, so that internal task types can be
/// driven and an adapter can reach what it needs. The worker runs the untouched assembly.
/// </summary>
internal static class Publicizer
{
    private const int AccessMask = 7;
    private const int MethodFlagsOffset = 6; // ECMA-335 II.22.26; in the other two tables they come first

    public static MetadataReference Open(Image image)
    {
        byte[] bytes = (byte[])image.Bytes.Clone();
        MetadataReader metadata = image.Metadata;

        void SetAccess(TableIndex table, EntityHandle row, int column, int access)
        {
            int offset = image.MetadataOffset + metadata.GetTableMetadataOffset(table)
                + ((MetadataTokens.GetRowNumber(row) - 1) * metadata.GetTableRowSize(table)) + column;
            bytes[offset] = (byte)((bytes[offset] & ~AccessMask) | access);
        }

        foreach (TypeDefinitionHandle handle in metadata.TypeDefinitions.Skip(1))
        {
            TypeDefinition type = metadata.GetTypeDefinition(handle);
            if (IsPolyfill(metadata, type))
            {
                continue;
            }
            SetAccess(TableIndex.TypeDef, handle, 0, (int)(type.IsNested ? TypeAttributes.NestedPublic : TypeAttributes.Public));
            // Whether a builder's members are public is for the compiler to judge.
            if (IsBuilder(metadata, type))
            {
                continue;
            }
            foreach (MethodDefinitionHandle method in type.GetMethods())
            {
                if ((metadata.GetMethodDefinition(method).Attributes & MethodAttributes.MemberAccessMask) is MethodAttributes.Assembly or MethodAttributes.FamORAssem)
                {
                    SetAccess(TableIndex.MethodDef, method, MethodFlagsOffset, (int)MethodAttributes.Public);
                }
            }
            foreach (FieldDefinitionHandle field in type.GetFields())
            {
                if ((metadata.GetFieldDefinition(field).Attributes & FieldAttributes.FieldAccessMask) is FieldAttributes.Assembly or FieldAttributes.FamORAssem)
                {
                    SetAccess(TableIndex.Field, field, 0, (int)FieldAttributes.Public);
                }
            }
        }
        return MetadataReference.CreateFromImage(ImmutableCollectionsMarshal.AsImmutableArray(bytes));
    }

    private static bool IsBuilder(MetadataReader metadata, TypeDefinition type)
    {
        foreach (MethodDefinitionHandle method in type.GetMethods())
        {
            StringHandle name = metadata.GetMethodDefinition(method).Name;
            if (metadata.StringComparer.Equals(name, "AwaitOnCompleted") || metadata.StringComparer.Equals(name, "AwaitUnsafeOnCompleted"))
            {
                return true;
            }
        }
        return false;
    }

    // An internal copy of a framework type would make every mention of that type ambiguous.
    private static bool IsPolyfill(MetadataReader metadata, TypeDefinition type) =>
        metadata.StringComparer.StartsWith(type.Namespace, "System")
        && typeof(object).Assembly.GetType($"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name)}") is not null;
}
