"""Questions as terms."""
