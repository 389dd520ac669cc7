"""The lexicon, and what is special in the wording."""
