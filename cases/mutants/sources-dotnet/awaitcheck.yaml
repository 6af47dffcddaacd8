subjects:
  Sources.ForgetfulSignal: {adapter: SignalAdapter.cs}
  Sources.GenerousLatch: {adapter: SignalAdapter.cs}
