"""Printed figures, and the files in which the community keeps them."""
