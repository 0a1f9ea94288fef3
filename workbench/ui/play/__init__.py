"""The Play tab, and the table at which playtesters sit too."""
