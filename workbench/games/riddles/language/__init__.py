"""From a riddle's text to what it orders, and back."""
