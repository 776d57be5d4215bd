"""/plan: every builder, the laboratory and the Pet House, scheduled around the day."""
