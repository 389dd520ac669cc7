"""Dominion's verbs, each beside its meaning."""
