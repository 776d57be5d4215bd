"""/zap: the spells and items that destroy buildings."""
