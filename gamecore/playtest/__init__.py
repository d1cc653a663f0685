"""Many games at once: simulating them, and measuring a rule set."""
