// A test that passes, so the whole search is run. The benchmark numbers the namespace of each copy.
namespace Sample
{
    public class OnceTests
    {
        [Xunit.Fact]
        public async Task TwoCallersShareOneValue()
        {
            var once = new Once();
            Task<object> other = Task.Run(once.Get);
            Xunit.Assert.Same(once.Get(), await other);
        }
    }

    internal sealed class Once
    {
        private volatile object value;

        public object Get()
        {
            if (value == null)
            {
                lock (this)
                {
                    value ??= new object();
                }
            }
            return value;
        }
    }
}
