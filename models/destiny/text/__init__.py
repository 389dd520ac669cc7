"""From the printed text of a card to its abilities."""
