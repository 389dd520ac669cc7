"""The concrete interpreter: one run, all runs, exact odds."""
