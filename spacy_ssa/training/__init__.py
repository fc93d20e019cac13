"""Corpora, batches and training runs."""
