from tests.lab.studies.toy import toy  # noqa: F401
