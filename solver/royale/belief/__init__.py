"""What a history of plays says about the opponent's elixir and hand."""
