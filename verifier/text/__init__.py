"""Grammars whose rules are data, so that one grammar both parses words to trees and prints trees as words."""
