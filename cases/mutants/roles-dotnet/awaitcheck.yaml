subjects:
  Roles.DeafEvent:
    role: event
    members: {wait: Passage, set: Open}
  Roles.OneReaderMailbox<T>: {claims: [single-reader]}
