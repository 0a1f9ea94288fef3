"""The Tune tab: settings on one side, their effect on the other."""
