"""Errors, stopping, safe writing, and versioned files. Nothing here knows of sheep."""
