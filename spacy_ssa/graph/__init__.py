"""From dialogues to the arrays that the network reads."""
