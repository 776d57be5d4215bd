"""Work that the bot does by itself, at times kept in the database."""
