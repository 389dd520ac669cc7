"""The card language: text is laid out, parsed to a tree, bound, lowered to a program, and printed back."""
