"""Which pieces matter: the effect of each card, riddle or household on a metric."""
