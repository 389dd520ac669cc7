"""Verbs, moves and turn order. A verb takes a legal state to a legal state."""
