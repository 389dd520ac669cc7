"""Cards and states, to and from the data of files."""
