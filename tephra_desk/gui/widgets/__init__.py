"""Pieces that panels and dialogs share."""
