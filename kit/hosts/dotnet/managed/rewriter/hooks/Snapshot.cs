using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Awaitcheck.Hooks;

/// <summary>The state that every schedule starts from: static fields, and the objects that they
/// reach.</summary>
internal static class Snapshot
{
    private static readonly List<Cell> Cells = [];
    private static readonly HashSet<object> Known = new(ReferenceEqualityComparer.Instance);
    private static readonly List<object> Unvisited = [];
    private static readonly List<(Cell Cell, object? Content)> SetAside = [];

    public static bool HasSetAside => SetAside.Count > 0;

    public static void Restore()
    {
        foreach (Cell cell in Cells)
        {
            if (cell.HasChanged)
                cell.Write(cell.Saved);
        }
    }

    /// <summary>Restores, but keeps what the running schedule has written for `TakeBack`.</summary>
    public static void SetScheduleAside()
    {
        foreach (Cell cell in Cells)
        {
            if (!cell.HasChanged)
                continue;
            SetAside.Add((cell, cell.Read()));
            cell.Write(cell.Saved);
        }
    }

    public static void TakeBack()
    {
        foreach ((Cell cell, object? content) in SetAside)
            cell.Write(content);
        SetAside.Clear();
    }

    /// <summary>Makes what has changed part of the snapshot. False if nothing has.</summary>
    public static bool Update()
    {
        List<Cell> changed = Cells.FindAll(static cell => cell.HasChanged);
        foreach (Cell cell in changed)
            cell.Save();
        VisitAll();
        return changed.Count > 0;
    }

    public static void AddVariable(FieldInfo field)
    {
        var cell = new Variable(field);
        Cells.Add(cell);
        cell.Save();
        VisitAll();
    }

    /// <summary>Adds what the value of a variable that never changes reaches.</summary>
    public static void AddRoot(object? value, Type declared)
    {
        Shape.Add(value, declared, Unvisited);
        VisitAll();
    }

    private static void VisitAll()
    {
        while (Unvisited.Count > 0)
        {
            object target = Unvisited[^1];
            Unvisited.RemoveAt(Unvisited.Count - 1);
            if (!Shape.Of(target).IsRestorable || !Known.Add(target))
                continue;
            // A delegate never changes, except that it remembers its method once asked.
            if (target is Delegate)
            {
                Shape.Of(target).AddReferences(target, Unvisited);
                continue;
            }
            var cell = new Instance(target);
            Cells.Add(cell);
            cell.Save();
        }
    }

    private static ReadOnlySpan<byte> BytesOf(object target) =>
        MemoryMarshal.CreateReadOnlySpan(ref Internals.DataOf(target), checked((int)Internals.SizeOf(target)));

    private abstract class Cell
    {
        public object? Saved { get; private set; }

        public abstract bool HasChanged { get; }

        public abstract object? Read();

        public abstract void Write(object? content);

        public void Save()
        {
            Saved = Read();
            AddReferences();
        }

        protected abstract void AddReferences();
    }

    private sealed class Instance(object target) : Cell
    {
        public override bool HasChanged => !BytesOf(target).SequenceEqual(BytesOf(Saved!));

        public override object Read()
        {
            object copy = Internals.MemberwiseClone(target);
#pragma warning disable CA1816 // A copy must not clean up after the original.
            GC.SuppressFinalize(copy);
#pragma warning restore CA1816
            return copy;
        }

        public override void Write(object? content) => Internals.BulkMoveWithWriteBarrier(
            null, ref Internals.DataOf(target), ref Internals.DataOf(content!), (nuint)Internals.SizeOf(target));

        protected override void AddReferences() => Shape.Of(target).AddReferences(target, Unvisited);
    }

    private sealed class Variable(FieldInfo variable) : Cell
    {
        private readonly bool isBoxed = variable.FieldType.IsValueType || variable.FieldType.IsPointer ||
                                        variable.FieldType.IsFunctionPointer;

        public override bool HasChanged => Read() is var value && isBoxed && value != null && Saved != null
            ? !BytesOf(value).SequenceEqual(BytesOf(Saved))
            : value != Saved;

        public override object? Read() => variable.GetValue(null);

        public override void Write(object? content) => variable.SetValue(null, content);

        protected override void AddReferences() => Shape.Add(Saved, variable.FieldType, Unvisited);
    }
}
