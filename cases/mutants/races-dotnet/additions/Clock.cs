// A test appends this file, and one of those beside it, to a correct task type.
internal static class Clock
{
    // Only the scheduler's clock is at this date.
    public static bool IsVirtual => DateTime.UtcNow.Year == 2020;
}
