"""What differs between a rule and another wording of it."""
