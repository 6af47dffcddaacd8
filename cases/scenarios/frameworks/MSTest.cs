using Microsoft.VisualStudio.TestTools.UnitTesting;

namespace OfMSTest;

[TestClass]
public class Lifetime
{
    private static readonly List<string> Log = [];

    public TestContext TestContext { get; set; } = null!;

    [ClassInitialize]
    public static void Once(TestContext context) => Log.Add("class");

    [TestInitialize]
    public void Before() => Log.Add("initialize");

    [TestMethod]
    public void Runs()
    {
        TestContext.WriteLine("running");
        Log.Add("test");
    }

    [TestCleanup]
    public Task After() => Task.Run(() => Log.Add("cleanup"));

    [ClassCleanup]
    public static void Last() => Assert.Fail(string.Join(' ', Log));
}

[TestClass]
public class Tests
{
    [TestMethod]
    [DataRow("letters")]
    [DataRow("12")]
    [ExpectedException(typeof(FormatException))]
    public void LastRowDoesNotThrow(string text) => int.Parse(text);

    [TestMethod]
    [Ignore("not today")]
    public void Skipped() => Assert.Fail("it ran");
}
