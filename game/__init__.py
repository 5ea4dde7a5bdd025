"""Types and rules. No I/O, no clock, no unseeded randomness."""
