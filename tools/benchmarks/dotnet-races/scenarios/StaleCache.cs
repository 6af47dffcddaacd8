// A load that began before a write fills the cache after the write has cleared it.
namespace Races;

internal sealed class CachedRow
{
    private readonly SemaphoreSlim gate = new(1);
    private int stored, version;
    private int? cached;

    public async Task<int> ReadAsync()
    {
        (int? known, int began) = await Locked(() => (cached, version));
        int value = known ?? await Task.Run(() => Volatile.Read(ref stored));
        await Locked(() => cached = Build.IsFixed && began != version ? cached : value);
        return value;
    }

    public async Task WriteAsync(int value)
    {
        await Task.Run(() => Volatile.Write(ref stored, value));
        await Locked(() => (cached, version) = (null, version + 1));
    }

    private async Task<T> Locked<T>(Func<T> work)
    {
        await gate.WaitAsync();
        T result = work();
        gate.Release();
        return result;
    }
}

public static class StaleCacheScenarios
{
    public static async Task Run()
    {
        var row = new CachedRow();
        await Task.WhenAll(Task.Run(row.ReadAsync), Task.Run(row.ReadAsync), Task.Run(() => row.WriteAsync(1)));
        Check.That(await row.ReadAsync() == 1, "the cache kept an old value");
    }
}
