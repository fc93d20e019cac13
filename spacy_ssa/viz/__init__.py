"""displaCy-style views of conversations."""
