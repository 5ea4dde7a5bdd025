"""The real `rushlight serve`, as a process, between a loopback Discord and a loopback model."""
