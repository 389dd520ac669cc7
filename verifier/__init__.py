"""Proves or refutes questions about the printed text of game cards."""
