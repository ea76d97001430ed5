"""Authenticator apps, recovery codes and passkeys, by `allauth.mfa`. See docs/players.md."""
