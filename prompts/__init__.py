"""One module a role: its brief, its prompt under a budget, and its reply."""
