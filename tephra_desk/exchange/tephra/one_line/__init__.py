"""A typed line, such as `mara > thug3 17 neck`, read as a command."""
