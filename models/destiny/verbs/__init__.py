"""What can be done to the state. Each verb is written once, and takes a legal state to a legal state."""
