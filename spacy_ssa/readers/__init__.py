"""Chat exports as Dialogues, one file for each format."""
