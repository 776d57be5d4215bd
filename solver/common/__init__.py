"""What every game needs: errors, text, names, amounts, tables and pictures."""
