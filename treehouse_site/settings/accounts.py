"""Accounts, through django-allauth. docs/players.md gives the reasons."""

AUTHENTICATION_BACKENDS = ["games.accounts.backend.NameOrAddressBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

ACCOUNT_ADAPTER = "games.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "games.accounts.forms.SignupForm",
    "login": "games.accounts.forms.LoginForm",
    "change_password": "games.accounts.forms.ChangePasswordForm",
    "reset_password": "games.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "games.accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "games.accounts.reset_tokens.ResetTokens"
# games.accounts.addresses keeps and confirms addresses, so allauth has none.
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# games.accounts.limits does this job.
ACCOUNT_RATE_LIMITS = False

MFA_ADAPTER = "games.accounts.second_step.adapter.SecondStepAdapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
# A code still works for 30 seconds after the app has moved on, and on a phone whose clock is fast.
MFA_TOTP_TOLERANCE = 1
# games.accounts.recent_login and games.accounts.limits do these jobs.
MFA_REAUTHENTICATION_REQUIRED = False
MFA_RATE_LIMITS = False
