"""Chapter 10: crafted items, machines and the workshop."""
