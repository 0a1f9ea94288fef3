"""Casefiles: small household mysteries, each generated with a proof that it can be solved."""
