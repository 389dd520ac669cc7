"""Destiny's verbs: how each is worded, beside what it has the rules do."""
