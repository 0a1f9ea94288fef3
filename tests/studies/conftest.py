from tests.studies.shortcuts.planting import planted  # noqa: F401
from tests.studies.toy import toy  # noqa: F401
