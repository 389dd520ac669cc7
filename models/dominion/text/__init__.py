"""The grammar of Dominion's card text, with a module for each topic."""
