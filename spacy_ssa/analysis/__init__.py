"""Scores, tables and plots from gold and predicted dialogues."""
