// A service asks its store whether a row exists, and then creates it.
using System.Collections.Concurrent;

namespace Races;

internal sealed class UserService
{
    private readonly ConcurrentDictionary<string, int> rows = new();

    public async Task<bool> RegisterAsync(string name)
    {
        if (await Task.Run(() => rows.ContainsKey(name)))
        {
            return false;
        }
        return await Task.Run(() => rows.TryAdd(name, 0)) || !Build.IsFixed;
    }
}

public static class CreateTwiceScenarios
{
    public static async Task Run()
    {
        var service = new UserService();
        bool[] registered = await Task.WhenAll(service.RegisterAsync("a"), service.RegisterAsync("a"));
        Check.That(registered[0] != registered[1], "one name was registered twice");
    }
}
