# Checks that both sides did all of the work, and pairs their times.
def require(condition; failure): if condition then . else error("\(.name): \(failure)") end;
def row(name; ours; peer): {case: name, peer: "Relacy", ours_ns: ours, peer_ns: peer, ratio: (peer / ours)};

[($peer[]
  | .name as $name
  | [$ours[] | select(.name == $name)] as $searches
  | require(.result == "SUCCESS"; "Relacy reports \(.result)")
  | require($searches | map(.exhausted) == [true, true]; "awaitcheck has not exhausted it twice")
  | require([$racy_peer[] | select(.name == $name).result] == ["DATA RACE"];
            "Relacy misses the data race of its twin")
  | require([$racy_ours[].subjects[] | select(.name == $name).findings[].rule] == ["no-data-race"];
            "awaitcheck misses the data race of its twin")
  | row($name; $searches | map(.ns) | add; .ns)
    + {ours_schedules: $searches[0].schedules, peer_schedules: .schedules}),
 ($from_source | map(add * 1e9) | row("all, with set-up"; .[1]; .[0]))]
