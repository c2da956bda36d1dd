"""Commands, texts, storage and ratings, the same on every platform."""
