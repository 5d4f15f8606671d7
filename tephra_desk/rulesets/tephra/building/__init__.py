"""Characters made by the book (chapters 2-4): choices, and all that follows from them."""
