"""The window in which a narrator makes specialties, traits, statuses and gear."""
