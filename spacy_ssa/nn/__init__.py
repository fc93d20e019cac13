"""The network, in torch alone. Sequences and graphs lie end to end, so nothing is padded.

Dropout is an argument of `forward`, not a mode, so several threads can predict at once.
"""
