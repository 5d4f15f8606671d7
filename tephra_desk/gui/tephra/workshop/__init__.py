"""The Workshop window, in which items are designed, priced and given out."""
