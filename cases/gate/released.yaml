subjects:
  "Future<T>":
    waive:
      same-exception-object: "Baseline: The method ended in exception #1, but its task gave an exception that the method did not throw (System.AggregateException: One or more errors occurred. (An error that awaitcheck threw on purpose.))."
    traits:
      awaiter-is-critical: "critical"
      resume-is-inline: "inline"
      set-state-machine-optional: "never-called"
      awaiter-writes-are-lost: "lost"
      continuation-is-reused: "reused"
