using Xunit;
using Xunit.Abstractions;
using Xunit.Sdk;

namespace OfXunit;

public sealed class Log : List<string>, IDisposable
{
    public void Dispose() => throw new InvalidOperationException(string.Join(' ', this));
}

// The fixture is disposed of last, and fails with all that has run.
public sealed class Lifetime : IAsyncLifetime, IDisposable, IClassFixture<Log>
{
    private readonly Log log;

    public Lifetime(Log log, ITestOutputHelper output)
    {
        output.WriteLine("made");
        (this.log = log).Add("constructor");
    }

    public async Task InitializeAsync()
    {
        await Task.Delay(10);
        log.Add("initialize");
    }

    [Fact]
    public async void Runs()
    {
        await Task.Delay(10);
        log.Add("test");
    }

    public Task DisposeAsync() => Task.Run(() => log.Add("dispose-async"));

    public void Dispose() => log.Add("dispose");
}

public abstract class Base
{
    public static TheoryData<long, string> More => new() { { 4, "member" } };

    [Theory]
    [InlineData(1, "inline")]
    [InlineData(-1, "skipped", Skip = "it would fail")]
    [MemberData(nameof(More))]
    public async Task LastRowRaces(long number, string source)
    {
        Assert.True(number > 0);
        int count = 0;
        await Task.WhenAll(source == "member" ? Task.Run(() => count++) : Task.FromResult(count++), Task.Run(() => count++));
        Assert.Equal(2, count);
    }
}

public class Tests : Base
{
    [Fact(Skip = "not today")]
    public void Skipped() => Assert.Fail("it ran");

    [Fact]
    [Wrapped]
    public void HasAHook() => Assert.Fail("it ran without its hook");

    private sealed class WrappedAttribute : BeforeAfterTestAttribute;
}
