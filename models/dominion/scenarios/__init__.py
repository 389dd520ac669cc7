"""What a question is asked of: state files, the names in a state, and the step to run."""
