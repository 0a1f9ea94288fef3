from tests.studies.toy import toy  # noqa: F401
