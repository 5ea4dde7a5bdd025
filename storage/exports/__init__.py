"""A campaign as files for people to read and keep."""
