"""The games that come with the workbench. Each is whole in its folder, and is found by its entry point."""
