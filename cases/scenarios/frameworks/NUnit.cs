using NUnit.Framework;

namespace OfNUnit;

public class Lifetime
{
    private readonly List<string> log = [];

    [OneTimeSetUp]
    public void Once() => log.Add("once");

    [SetUp]
    public Task Before() => Task.Run(() => log.Add("set-up"));

    [Test]
    public void Runs()
    {
        log.Add("test");
        Assert.Pass();
    }

    [TearDown]
    public void After() => log.Add("tear-down");

    [OneTimeTearDown]
    public void Last() => Assert.Fail(string.Join(' ', log));
}

public class Tests
{
    private static readonly TestCaseData[] More = [new TestCaseData(3).Returns(7)];

    [TestCase(1, ExpectedResult = 2)]
    [TestCase(2, ExpectedResult = 0, Ignore = "it would fail")]
    [TestCaseSource(nameof(More))]
    public async Task<int> LastRowIsWrong(int number)
    {
        await Task.Delay(number);
        Assert.That(number, Is.Positive);
        return 2 * number;
    }

    [Test]
    public void LostAssertion([Values] bool fails) => Task.Run(() => Assert.That(fails, Is.False)).ContinueWith(_ => { }).Wait();

    [Test]
    public void SkipsItself() => Assert.Ignore("not here");

    [Test]
    [Ignore("not today")]
    public void Skipped() => Assert.Fail("it ran");
}
