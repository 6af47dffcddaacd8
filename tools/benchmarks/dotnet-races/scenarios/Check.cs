namespace Races;

internal static class Check
{
    public static void That(bool holds, string otherwise)
    {
        if (!holds)
        {
            throw new InvalidOperationException(otherwise);
        }
    }
}

/// <summary>With FIXED defined no scenario has a defect, so any failure is a false alarm.</summary>
internal static class Build
{
#if FIXED
    public static bool IsFixed => true;
#else
    public static bool IsFixed => false;
#endif
}
