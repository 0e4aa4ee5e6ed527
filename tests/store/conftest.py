from tests.hosting.conftest import on_database  # noqa: F401
