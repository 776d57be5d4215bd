"""Heroes for an army: who takes a slot, with which items and which pet."""
