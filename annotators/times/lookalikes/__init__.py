"""Guards that tell a time from what only looks like one. Each says whether a rule's match is really a time."""
