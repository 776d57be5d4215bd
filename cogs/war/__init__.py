"""/war: the score, who attacks what, and who plays on which league day."""
