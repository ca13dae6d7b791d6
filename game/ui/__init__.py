"""Text, panels, menus and charts: drawing that knows nothing of sheep."""
