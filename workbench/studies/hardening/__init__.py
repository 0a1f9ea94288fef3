"""Close it: changing a design so that its best shortcut pays less."""
