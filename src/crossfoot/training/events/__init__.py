"""Trains, prunes, exports and scores the key-entity model."""
