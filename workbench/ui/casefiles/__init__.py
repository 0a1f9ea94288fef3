"""The pages of Casefiles."""
