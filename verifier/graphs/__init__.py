"""Programs as dependency graphs, and slicing by them."""
