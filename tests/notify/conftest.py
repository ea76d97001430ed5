from tests.background import mail_after, post_office, subscribe, wait  # noqa: F401
