"""What can be proved of a riddle: its right plates, and the quickest way to serve one."""
