"""What a move is worth: solving, rollouts, and reviews of whole games."""
