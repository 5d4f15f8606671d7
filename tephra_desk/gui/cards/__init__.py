"""What the Action panel can show. A card is a function from a form to a command."""
