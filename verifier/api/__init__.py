"""Each command as a function. The package `verifier` exports them."""
