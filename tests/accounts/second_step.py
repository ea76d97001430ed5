"""An authenticator app and a passkey, as a person would hold them."""

import hashlib
import json
import time
from base64 import b32decode

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import AttestationObject, AttestedCredentialData, AuthenticatorData

from tests.people import soup

ADD_APP, ADD_PASSKEY = "/accounts/second-step/app/", "/accounts/second-step/passkey/"
CODES = "/accounts/second-step/codes/"
SECOND_STEP, BY_PASSKEY = "/accounts/login/code/", "/accounts/login/passkey/"


class App:
    def __init__(self, person):
        self.key = soup(person.get(ADD_APP)).select_one("#app-key").get_text()

    @classmethod
    def added_by(cls, person):
        app = cls(person)
        app.first_code = app.code()
        assert person.post(ADD_APP, code=app.first_code).status_code == 302
        return app

    def code(self, seconds_ahead=0):
        generator = TOTP(b32decode(self.key), 6, hashes.SHA1(), 30)
        return generator.generate(time.time() + seconds_ahead).decode()

    def next_code(self):
        return self.code(30)


class Passkey:
    def __init__(self, site="testserver"):
        self.site, self.key = site, ec.generate_private_key(ec.SECP256R1())
        self.public = ES256.from_cryptography_key(self.key.public_key())
        self.id, self.owner = hashlib.sha256(self.public[-2]).digest(), None

    @classmethod
    def added_by(cls, person, name="Phone"):
        passkey = cls()
        response = person.post(ADD_PASSKEY, name=name, credential=passkey.create(person))
        assert response.status_code == 302
        return passkey

    def create(self, person):
        options = self._options(person, ADD_PASSKEY)
        self.owner = options["user"]["id"]
        data = self._data(0x45, AttestedCredentialData.create(bytes(16), self.id, self.public))
        attestation = AttestationObject.create("none", data, {})
        client = self._client_data("create", options)
        return self._answer(clientDataJSON=client, attestationObject=attestation)

    def sign(self, person, path, checks_pin=True):
        client = self._client_data("get", self._options(person, path))
        data = self._data(0x05 if checks_pin else 0x01)
        signed = data + hashlib.sha256(client).digest()
        signature = self.key.sign(signed, ec.ECDSA(hashes.SHA256()))
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _options(self, person, path):
        form = soup(person.get(path)).select_one("[data-passkey]")
        return json.loads(form["data-options"])["publicKey"]

    def _data(self, flags, credential=b""):
        site = hashlib.sha256(self.site.encode()).digest()
        return AuthenticatorData.create(site, AuthenticatorData.FLAG(flags), 0, credential)

    def _client_data(self, kind, options):
        fields = {"type": f"webauthn.{kind}", "challenge": options["challenge"]}
        return json.dumps(fields | {"origin": f"https://{self.site}"}).encode()

    def _answer(self, **binary):
        response = {name: websafe_encode(value) for name, value in binary.items()}
        if "signature" in response:
            response["userHandle"] = self.owner
        id = websafe_encode(self.id)
        return json.dumps({"id": id, "rawId": id, "type": "public-key", "response": response})


def recovery_codes(person):
    return [item.get_text() for item in soup(person.get(CODES)).select("#codes li")]


def is_logged_in(person):
    return person.get("/accounts/logins/").status_code == 200
