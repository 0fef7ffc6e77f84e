"""The Unity package."""
