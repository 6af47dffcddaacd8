using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Awaitcheck.Scenarios;

/// <summary>What runs before and after a test: constructors, shared fixtures, and the methods that its
/// framework's attributes and interfaces name.</summary>
internal sealed class Fixture
{
    private const string TestContext = "Microsoft.VisualStudio.TestTools.UnitTesting.TestContext";

    private readonly Type type;
    private readonly Stage ofClass, ofTest;
    private readonly List<(Type Owner, Stage Stage)> outer = [];
    private readonly Type[] shared;
    private readonly bool needsInstance;
    private readonly PropertyInfo? contextProperty;

    public Fixture(Type type, MethodInfo test)
    {
        this.type = type;
        ofClass = new(type, "OneTimeSetUpAttribute", "OneTimeTearDownAttribute");
        ofTest = new(type, "SetUpAttribute TestInitializeAttribute", "TearDownAttribute TestCleanupAttribute");
        needsInstance = !test.IsStatic || ofClass.NeedsInstance || ofTest.NeedsInstance;
        contextProperty = type.GetProperties().FirstOrDefault(property => property.PropertyType.FullName == TestContext && property.CanWrite);

        bool isXunit = test.Marked("FactAttribute").Length > 0;
        Type[] others = test.Marked("TestMethodAttribute", "IImplyFixture").Length > 0 || (isXunit && type.Marked("CollectionAttribute").Length > 0) ? TypesOf(type.Assembly) : [];
        foreach (Type other in others.OrderBy(other => other.Namespace?.Length))
        {
            if (other.Marked("SetUpFixtureAttribute").Length > 0 && (other.Namespace is null || $"{type.Namespace}.".StartsWith(other.Namespace + ".", StringComparison.Ordinal)))
            {
                outer.Add((other, new(other, "OneTimeSetUpAttribute", "OneTimeTearDownAttribute")));
            }
            else if (other.Marked("TestClassAttribute").Length > 0)
            {
                outer.Add((other, new(other, "AssemblyInitializeAttribute GlobalTestInitializeAttribute", "AssemblyCleanupAttribute GlobalTestCleanupAttribute")));
            }
        }
        outer.Add((type, new(type, "ClassInitializeAttribute", "ClassCleanupAttribute")));
        shared = !isXunit ? [] :
        [
            .. type.Assembly.Marked("AssemblyFixtureAttribute").Select(mark => (Type)mark.Get("AssemblyFixtureType")!),
            .. others.Where(other => IsCollectionOf(type, other)).Append(type).SelectMany(owner => owner.GetInterfaces())
                .Where(contract => contract.Name is "ICollectionFixture`1" or "IClassFixture`1").Select(contract => contract.GenericTypeArguments[0]).Distinct(),
        ];
    }

    /// <summary>Returns the instance for the test, and pushes what is to run after it.</summary>
    public async ValueTask<object?> SetUpAsync(object?[] classArguments, Stack<Func<ValueTask>> cleanUps)
    {
        foreach ((Type owner, Stage stage) in outer)
        {
            await stage.EnterAsync(stage.NeedsInstance ? Activator.CreateInstance(owner) : null, cleanUps).ConfigureAwait(false);
        }
        Dictionary<Type, object> made = [];
        foreach (Type each in shared)
        {
            made[each] = await CreateAsync(each, [], made, cleanUps).ConfigureAwait(false);
        }
        object? instance = needsInstance ? await CreateAsync(type, classArguments, made, cleanUps).ConfigureAwait(false) : null;
        contextProperty?.SetValue(instance, Stubs.Of(contextProperty.PropertyType));
        await ofClass.EnterAsync(instance, cleanUps).ConfigureAwait(false);
        await ofTest.EnterAsync(instance, cleanUps).ConfigureAwait(false);
        return instance;
    }

    private static Type[] TypesOf(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException partial)
        {
            return [.. partial.Types.OfType<Type>()];
        }
    }

    private static bool IsCollectionOf(Type test, Type definition)
    {
        static object? NameIn(Type type, string mark) => type.Lineage().SelectMany(level => level.CustomAttributes)
            .FirstOrDefault(each => each.AttributeType.Name.Split('`')[0] == mark) is { } found
                ? found.ConstructorArguments.FirstOrDefault().Value ?? found.AttributeType.GenericTypeArguments.FirstOrDefault()
                : null;
        return NameIn(test, "CollectionAttribute") is { } name && (name.Equals(definition) || name.Equals(NameIn(definition, "CollectionDefinitionAttribute")));
    }

    private static object Supply(Type wanted, Dictionary<Type, object> made) =>
        made.GetValueOrDefault(wanted)
        ?? (wanted.Name is "ITestOutputHelper" or "IMessageSink" || wanted.FullName == TestContext
            ? Stubs.Of(wanted)
            : throw new UnsupportedException($"it needs a {wanted.Name}, which is not one of its fixtures"));

    private static async ValueTask<object> CreateAsync(Type wanted, object?[] arguments, Dictionary<Type, object> made, Stack<Func<ValueTask>> cleanUps)
    {
        ConstructorInfo constructor = wanted.GetConstructors().MinBy(each => Math.Abs(each.GetParameters().Length - arguments.Length))
            ?? throw new UnsupportedException($"{wanted.Name} has no public constructor");
        object instance = constructor.Invoke(
            BindingFlags.DoNotWrapExceptions,
            null,
            arguments.Length > 0 ? Row.Fit(arguments, constructor) : Array.ConvertAll(constructor.GetParameters(), parameter => parameter.IsOptional ? parameter.DefaultValue : Supply(parameter.ParameterType, made)),
            null);

        // xunit 3 calls only one of the two, and its IAsyncLifetime has no DisposeAsync of its own.
        Type? lifetime = wanted.GetInterface("Xunit.IAsyncLifetime");
        MethodInfo? dispose = lifetime?.GetMethod("DisposeAsync");
        if (instance is IAsyncDisposable disposable && dispose is null)
        {
            cleanUps.Push(disposable.DisposeAsync);
        }
        else if (instance is IDisposable)
        {
            cleanUps.Push(() => Discard(typeof(IDisposable).GetMethod(nameof(IDisposable.Dispose))!.CallAsync(instance)));
        }
        if (dispose is not null)
        {
            cleanUps.Push(() => Discard(dispose.CallAsync(instance)));
        }
        if (lifetime is not null)
        {
            await lifetime.GetMethod("InitializeAsync")!.CallAsync(instance).ConfigureAwait(false);
        }
        return instance;
    }

    private static async ValueTask Discard(ValueTask<object?> call) => await call.ConfigureAwait(false);

    /// <summary>The methods of a class that have one of the attributes, whose names have spaces between them.</summary>
    private sealed class Stage(Type owner, string beforeMarks, string afterMarks)
    {
        private readonly MethodInfo[] before = owner.MethodsMarked(beforeMarks.Split(' ')), after = owner.MethodsMarked(afterMarks.Split(' '));

        public bool NeedsInstance => before.Concat(after).Any(method => !method.IsStatic);

        public async ValueTask EnterAsync(object? instance, Stack<Func<ValueTask>> cleanUps)
        {
            foreach (MethodInfo method in after)
            {
                cleanUps.Push(() => Discard(Call(method, instance)));
            }
            foreach (MethodInfo method in before)
            {
                await Call(method, instance).ConfigureAwait(false);
            }
        }

        private static ValueTask<object?> Call(MethodInfo method, object? instance) =>
            method.CallAsync(instance, Array.ConvertAll<ParameterInfo, object?>(method.GetParameters(), parameter => Supply(parameter.ParameterType, [])));
    }
}
