"""Tables and specification lists, read as facts."""
