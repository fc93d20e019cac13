"""Parsed dialogues as output, one file for each format."""
